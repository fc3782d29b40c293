import { RESOURCES } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import { type Page, type Row, valueText } from '@contract/api/json';
import { isSameName } from '@contract/text/names';
import { isApiError } from './apiError';
import { resourceApi } from './resourceApi';
import type { Send, Source } from './send';

const MOST_NAMESAKES = 100;

function identifyingFields({ resource }: Source): string[] {
  const { nameField = 'name', qualifierField } = RESOURCES[resource];
  return qualifierField ? [nameField, qualifierField] : [nameField];
}

/** Whether the text is the whole of the record's name, address or username. */
export function isNamed(source: Source, row: Row, text: string): boolean {
  return identifyingFields(source).some((field) => isSameName(valueText(row[field]), text));
}

/** A guess, which spares every list the code that parses addresses. */
export const looksLikeAddress = (text: string): boolean => /^[\d.]+$|:/.test(text);

const nothingOn =
  (...statuses: number[]) =>
  (error: unknown): Row[] => {
    if (isApiError(error) && statuses.includes(Number(error.status))) return [];
    throw error;
  };

const matching = (send: Send, { resource, parameters }: Source, filters: Parameters): Promise<Page> =>
  send(resourceApi(resource).list, { parameters: { ...parameters, ...filters } });

export async function findById(send: Send, { resource, parameters }: Source, id: string): Promise<Row[]> {
  const rows = await send(resourceApi(resource).get, { parameters, id }).then(
    (row) => [row],
    nothingOn(400, 403, 404, 405),
  );
  // Several resources can be parts of one collection, which answers for a record of any of them.
  const parts = Object.entries(RESOURCES[resource].parameters ?? {});
  return rows.filter((row) => parts.every(([field, value]) => !(field in row) || row[field] === value));
}

/** A core ignores a filter that it lacks and the embedded server refuses one, so every answer is checked here. */
export async function findByName(send: Send, source: Source, text: string, searchAs = 'search'): Promise<Row[]> {
  const fields = identifyingFields(source);
  for (const filter of new Set([...(looksLikeAddress(text) ? fields.reverse() : fields), searchAs])) {
    const rows = await matching(send, source, { [filter]: text, limit: MOST_NAMESAKES }).then(
      ({ results }) => results,
      nothingOn(400),
    );
    const found = rows.filter((row) => isNamed(source, row, text));
    if (found.length > 0) return found;
  }
  return [];
}

/** The first few matches. The record with exactly that name is among them, however many longer names hold it. */
export async function findMatches(
  send: Send,
  source: Source,
  text: string,
  limit: number,
  filter = 'search',
): Promise<Row[]> {
  const { results, count } = await matching(send, source, { [filter]: text, limit });
  const shown = results.filter((row) => isNamed(source, row, text));
  const exact =
    shown.length === 0 && count > results.length && text ? await findByName(send, source, text, filter) : shown;
  return [...exact, ...results.filter((row) => !shown.includes(row))].slice(0, limit);
}
