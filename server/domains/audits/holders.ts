import { isSameName } from '@contract/text/names';
import type { AnyRecord } from '../../engine/models/tables';
import { allOf, anyOf, type Condition, equals } from '../../engine/queries/conditions';
import type { Slice } from '../../engine/records/recordReader';
import type { Context } from '../../engine/requests/context';
import type { Model } from '../../engine/models/model';
import { isNamed } from '../../engine/indexes/nameKeys';
import { type Names, namesOf } from '../../engine/records/pastNames';
import { containsText } from '../../engine/indexes/textIndex';
import { allUsers, pastNamesOfAllUsers } from '../common/beyondScope';

export const LOGGED_KINDS = ['users', 'assets', 'systemUsers'] as const;
export type LoggedKind = (typeof LOGGED_KINDS)[number];

/** A record under names that it has, or once had. */
export interface Holder extends Names {
  id: string;
  isPresent: boolean;
}

/** Where a table keeps a record's id and names. */
export type NameColumns = Names & { id: string };

/** Each way to read a text as `name(qualifier)`. Either part may hold brackets of its own. */
function readingsOf(text: string): Names[] {
  if (!text.endsWith(')')) return [];
  return [...text.matchAll(/\(/g)].map(({ index }) => ({
    name: text.slice(0, index).trim(),
    qualifier: text.slice(index + 1, -1),
  }));
}

/** The text is the whole of one name, or of both as `name(qualifier)`. */
export function isCalled(
  text: string,
  { name, qualifier }: Names,
  is: (column: string, text: string) => Condition,
): Condition {
  const pairs = readingsOf(text).map((each) => allOf([is(name, each.name), is(qualifier, each.qualifier)]));
  return anyOf([is(name, text), is(qualifier, text), ...pairs]);
}

const PAST_COLUMNS: NameColumns = { id: 'record', name: 'name', qualifier: 'qualifier' };

interface NameTables {
  present: { model: Model; all(where: Condition, slice: Slice): AnyRecord[] };
  past: ReturnType<typeof pastNamesOfAllUsers>;
}

type NameCondition = (model: Model, columns: NameColumns) => Condition;

const tablesOf = (context: Context, kind: LoggedKind): NameTables => ({
  present: context.recordsOf(context.modelOf(kind)),
  past: context.records('pastNames'),
});

function holders(tables: NameTables, kind: LoggedKind, where: NameCondition, limit?: number): Holder[] {
  const { model } = tables.present;
  const columns = { id: 'id', name: '', qualifier: '', ...model.loggedAs };
  // Sorted by the usual order, a few matches would be sought all along that order's index.
  const present = tables.present.all(where(model, columns), { order: limit ? undefined : 'rowid', limit });
  const past = tables.past.all(allOf([equals('kind', kind), where(tables.past.model, PAST_COLUMNS)]), {
    order: '-id',
    limit,
  });
  return [
    ...present.map((record) => ({
      id: record.id,
      name: '',
      qualifier: '',
      ...namesOf(model, record),
      isPresent: true,
    })),
    ...past.map(({ record, name, qualifier }) => ({ id: record, name, qualifier, isPresent: false })),
  ];
}

/** The records in the context's scope that have or had this name, or that have this id. */
const answersTo =
  (text: string): NameCondition =>
  (model, columns) =>
    anyOf([
      equals(`${model.table}.${columns.id}`, text),
      isCalled(text, columns, (column, part) => isNamed(model, column, part)),
    ]);

export function holdersOf(context: Context, kind: LoggedKind, text: string): Holder[] {
  return holders(tablesOf(context, kind), kind, answersTo(text));
}

export function holdersOfPart(context: Context, kind: LoggedKind, part: string, limit: number): Holder[] {
  return holders(
    tablesOf(context, kind),
    kind,
    (model, { name, qualifier }) => containsText(model, [name, qualifier], part, context),
    limit,
  );
}

/**
 * A username stands for whoever has it now, so that nobody is shown a predecessor's doings as their own. A host that
 * is built anew under its old name is still that host to an auditor, so assets have no such rule.
 */
function yieldsTo(holder: Holder, other: Holder, text: string, context: Context): boolean {
  if (!other.isPresent || other.id === holder.id || !isSameName(other.qualifier, holder.qualifier)) return false;
  // An earlier release let in usernames that differ only in case. Each answers to its own spelling.
  if (holder.isPresent && other.qualifier !== text) return false;
  return context.records('users').find(other.id) !== undefined;
}

/** The ids that a filter's text stands for. */
export function idsCalled(context: Context, kind: LoggedKind, text: string): string[] {
  return context.remember(`called/${context.organisationId}/${kind}/${text}`, () => {
    // A system admin acts in organisations without being a member.
    const tables =
      kind === 'users' ? { present: allUsers(context), past: pastNamesOfAllUsers(context) } : tablesOf(context, kind);
    const found = holders(tables, kind, answersTo(text));
    const meant = found.filter(
      (holder) => kind !== 'users' || !found.some((other) => yieldsTo(holder, other, text, context)),
    );
    return [...new Set(meant.map(({ id }) => id))];
  });
}
