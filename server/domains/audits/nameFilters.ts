import { allOf, anyOf, type Condition, contains, equals, isIn, isSameName } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import type { Filter } from '../../engine/models/model';
import { sql } from '../../storage/sql';
import { idsCalled, isCalled, type LoggedKind, type NameColumns } from './holders';

const USER_COLUMNS: NameColumns = { id: 'user_id', name: 'user', qualifier: 'username' };

/** Entries without an id go by their names. Both kinds are found in the id's one index. */
function byIdOrName(column: string, ids: readonly string[], isNamed: Condition): Condition {
  return allOf([isIn(column, [...ids, '']), anyOf([sql`${sql.ref(column)} != ''`, isNamed])]);
}

/** Takes a username, a name, `Name(username)` or an id, whole. It finds the person's entries under all their names. */
export function personFilter(columns: NameColumns = USER_COLUMNS): Filter {
  return (text, context) =>
    byIdOrName(columns.id, idsCalled(context, 'users', text), isCalled(text, columns, isSameName));
}

export const targetFilters: Record<'asset' | 'system_user', Filter> = {
  asset: (text, context) => byIdOrName('asset_id', idsCalled(context, 'assets', text), isSameName('asset', text)),
  // The stored name may add the account that a dynamic or manual system user signed in as.
  system_user: (text, context) =>
    anyOf([isIn('system_user_id', idsCalled(context, 'systemUsers', text)), equals('system_user', text)]),
};

type SearchPlace = (term: string, context: Context) => Condition | undefined;

/** Lets plain search find a renamed record's entries under any of its names. */
export function underOtherNames(
  kind: LoggedKind,
  idColumn: string,
  searched: readonly ('name' | 'qualifier')[],
): SearchPlace {
  return (term, context) => {
    const { table, loggedAs } = context.modelOf(kind);
    const holdsTerm = (prefix: string, columnOf: (part: 'name' | 'qualifier') => string): Condition =>
      anyOf(searched.map((part) => contains(`${prefix}.${columnOf(part)}`, term)));
    const isNowCalled = sql`exists (select 1 from ${sql.ref(table)} as present
      where present.id = past_names.record and ${holdsTerm('present', (part) => loggedAs?.[part] ?? '')})`;
    const where = allOf([equals('kind', kind), anyOf([holdsTerm('past_names', (part) => part), isNowCalled])]);
    const rows = context.services.database.all(context.records('pastNames').select('record', where));
    return rows.length > 0
      ? isIn(
          idColumn,
          rows.map(({ record }) => record ?? ''),
        )
      : undefined;
  };
}

/** What plain search looks at to find a person in a log that shows `Name(username)`. */
export function personSearch({ id, name, qualifier }: NameColumns = USER_COLUMNS): (string | SearchPlace)[] {
  const label = sql`${sql.ref(name)} || '(' || ${sql.ref(qualifier)} || ')'`;
  const inLabel: SearchPlace = (term) =>
    /[()]/.test(term) ? sql`instr(fold_name(${label}), fold_name(${term}))` : undefined;
  return [name, qualifier, inLabel, underOtherNames('users', id, ['name', 'qualifier'])];
}

export const assetSearch = ['asset', underOtherNames('assets', 'asset_id', ['name'])];
