import type { ResourceName, RowOf } from '@contract/endpoints';
import { personLabel } from '@contract/identity/identity';
import { holdsText, isSameName } from '@contract/text/names';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';

// A core's logs hold only texts such as `Name(username)`, and its filters take them whole. An auditor may not list
// users or assets there, so the texts are found in the logs that can be searched.

export type Kind = 'users' | 'assets';

const PAGE = 100;

/** Searches one list, and gives the texts that its rows hold. */
type Place = (search: string, send: Send) => Promise<{ texts: string[]; isAll: boolean }>;

function place<Name extends ResourceName>(resource: Name, textsIn: (row: RowOf<Name>) => string[]): Place {
  return async (search, send) => {
    const { results, next } = await send(resourceApi(resource).list, { parameters: { search, limit: PAGE } });
    return { texts: results.flatMap(textsIn), isAll: next === null };
  };
}

const LOGS: Record<Kind, readonly Place[]> = {
  users: [
    place('sessions', ({ user }) => [user]),
    place('ftpLogs', ({ user }) => [user]),
    place('passwordChangeLogs', ({ user, change_by }) => [user, change_by]),
  ],
  assets: [place('sessions', ({ asset }) => [asset]), place('ftpLogs', ({ asset }) => [asset])],
};

const USERS = place('users', ({ name, username }) => [personLabel(name, username)]);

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
  const found = await Promise.all(places.map((searchIn) => searchIn(text, send)));
  const texts = new Set(found.flatMap((each) => each.texts));
  return { texts: [...texts].filter(Boolean), isAll: found.every((each) => each.isAll) };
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
