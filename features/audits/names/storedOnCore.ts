import type { ResourceName } from '@contract/endpoints';
import { personLabel } from '@contract/identity/identity';
import { type Row, textOf } from '@contract/api/json';
import { holdsText, isSameName } from '@contract/text/names';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';

// A core's logs hold only texts such as `Name(username)`, and its filters take them whole. An auditor may not list
// users or assets there, so the texts are found in the logs that can be searched.

export type Kind = 'users' | 'assets';

const PAGE = 100;

type Place = readonly [resource: ResourceName, textsIn: (row: Row) => string[]];

const fields =
  (...names: string[]) =>
  (row: Row): string[] =>
    names.map((name) => textOf(row[name]));

const LOGS: Record<Kind, readonly Place[]> = {
  users: [
    ['sessions', fields('user')],
    ['ftpLogs', fields('user')],
    ['passwordChangeLogs', fields('user', 'change_by')],
  ],
  assets: [
    ['sessions', fields('asset')],
    ['ftpLogs', fields('asset')],
  ],
};

const USERS: Place = ['users', ({ name, username }) => [personLabel(textOf(name), textOf(username))]];

/** A username holds no space, and seldom a bracket. A text without one is a name alone. */
export function partsOf(label: string): { name: string; qualifier: string } {
  const [, name = label, qualifier = ''] = /^(.+)\(([^\s(]+)\)$/s.exec(label) ?? [];
  return { name, qualifier };
}

async function search(
  kind: Kind,
  text: string,
  send: Send,
  isAdmin: boolean,
): Promise<{ texts: string[]; isAll: boolean }> {
  const places = [...(kind === 'users' && isAdmin ? [USERS] : []), ...LOGS[kind]];
  const pages = await Promise.all(
    places.map(([resource]) => send(resourceApi(resource).list, { parameters: { search: text, limit: PAGE } })),
  );
  const texts = pages.flatMap(({ results }, index) => results.flatMap((row) => places[index]?.[1](row) ?? []));
  return { texts: [...new Set(texts)].filter(Boolean), isAll: pages.every(({ next }) => next === null) };
}

/** The stored texts that hold what has been typed so far. */
export async function textsHolding(kind: Kind, part: string, send: Send, isAdmin: boolean): Promise<string[]> {
  const { texts } = await search(kind, part, send, isAdmin);
  return texts.filter((text) => holdsText(text, part));
}

/** The stored texts that a whole name, username or address stands for. */
export async function textsCalled(kind: Kind, called: string, send: Send, isAdmin: boolean): Promise<string[]> {
  const { texts, isAll } = await search(kind, called, send, isAdmin);
  // The rows of `dba-20` may have crowded out those of `dba-2`.
  for (const exact of isAll ? [] : [`(${called})`, `${called}(`])
    texts.push(...(await search(kind, exact, send, isAdmin)).texts);
  const found = [...new Set(texts)];
  const whole = found.filter((text) => isSameName(text, called));
  if (whole.length > 0) return whole;
  return found.filter((text) => Object.values(partsOf(text)).some((part) => isSameName(part, called)));
}
