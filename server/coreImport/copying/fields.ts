import type { JsonObject } from '@contract/api/json';
import { timeOf } from '@contract/time/timeOf';
import type { Mending } from './copier';

const LATEST = Date.UTC(9998, 0);

export const pick = <Row extends JsonObject>(row: Row, ...names: (keyof Row & string)[]): JsonObject =>
  Object.fromEntries(names.map((name) => [name, row[name]]));

/** A core answers in whichever zone it was last asked for, which must not look like a change. */
export function instant(text: string | null | undefined): string | undefined {
  if (!text) return undefined;
  const time = timeOf(text, NaN);
  return Number.isNaN(time) ? text : new Date(Math.min(time, LATEST)).toISOString();
}

export const origins = (row: { date_created?: string; created_by?: string | null }): JsonObject => ({
  date_created: row.date_created,
  created_by: row.created_by ?? undefined,
});

/** A record whose name is taken comes as `name (2)`: joining the two would give each one's people the other's access. */
export function underFreeName(field: string, name: string, longest = 128): Mending['substitutes'] {
  const stem = Array.from(name)
    .slice(0, longest - 5)
    .join('');
  return { [field]: (attempt) => ({ [field]: `${stem} (${attempt + 1})` }) };
}

/** The usual case: a record with a name, a comment and a date of creation. */
export const named = (
  row: { name: string; date_created?: string; created_by?: string | null },
  longest?: number,
): Mending => ({ initial: origins(row), optional: ['comment'], substitutes: underFreeName('name', row.name, longest) });

/** A path would take it for a separator. */
export const withoutSlashes = (name: string): string => name.replaceAll('/', '／');
