import { isList, type Json, valueText } from '@contract/api/json';
import { isIn } from '../queries/conditions';
import type { Context } from '../requests/context';
import { invalidValue } from '../requests/errors';
import type { Field, FieldOptions, Link } from './field';
import type { TableName } from '../models/tables';
import { nullable } from './structures';

const MOST_NEW_MEMBERS = 10_000;

function parseId(input: Json, { t }: Context): string {
  if (input === null || input === '') throw invalidValue(t('invalid.required'));
  if (typeof input !== 'string' && typeof input !== 'number')
    throw invalidValue(t('invalid.reference', { value: valueText(input) }));
  return String(input);
}

interface ReferenceOptions<Withheld extends boolean> extends FieldOptions<string, Withheld> {
  /** By default a record goes when the one that it refers to goes. */
  onDelete?: 'cascade' | 'set null' | 'no action';
  /** The target's unique field that stands for it on the wire, in place of its id. */
  by?: string;
}

/** The id of one record. The target is looked up within the caller's scope, so a foreign id reads as unknown. */
export function reference<Withheld extends boolean = false>(
  target: TableName,
  options: ReferenceOptions<Withheld> = {},
): Field<string, string, Withheld> {
  const { by, onDelete = 'cascade' } = options;
  return {
    options,
    blank: '',
    column: { type: 'TEXT', references: { table: target, onDelete }, encode: String, decode: String },
    metadata: () => ({ type: 'field' }),
    parse(input, context, current) {
      const value = parseId(input, context);
      if (!by && value === current) return current;
      const targets = context.recordsOf(context.modelOf(target));
      const found = targets.remembered(`${by}=${value}`, () =>
        by ? targets.named({ [by]: value })?.id : targets.ids({ id: value })[0],
      );
      if (!found) throw invalidValue(context.t('invalid.reference', { value }));
      return found;
    },
    parseFilter: (value) => value,
    present: (id, context) => (by ? String(context.lookupIn(context.modelOf(target), id)?.[by]) : id),
    display: (id, context) => context.describe(target, id),
  };
}

export function optionalReference<Withheld extends boolean = false>(
  target: TableName,
  options: FieldOptions<string, Withheld> = {},
): Field<string | null, string | null, Withheld> {
  return nullable(reference(target, { ...options, onDelete: 'set null' }));
}

/** The ids of many records. Only additions are checked: a member that left the caller's view may stay. */
export function manyOf<Withheld extends boolean = false>(
  target: TableName,
  link: Omit<Link, 'target'>,
  options: FieldOptions<string[], Withheld> = {},
): Field<string[], string[], Withheld> {
  return {
    options,
    blank: [],
    link: { ...link, target },
    metadata: () => ({ type: 'field' }),
    parse(input, context, current = []) {
      if (!isList(input)) throw invalidValue(context.t('invalid.list'));
      const ids = [...new Set(input.map((entry) => parseId(entry, context)))];
      const targets = context.recordsOf(context.modelOf(target));
      const kept = new Set(current);
      const added = ids.filter((id) => !kept.has(id));
      if (added.length > MOST_NEW_MEMBERS)
        throw invalidValue(context.t('error.tooManyRecords', { max: MOST_NEW_MEMBERS }));
      const known = new Set(added.length > 0 ? targets.ids(isIn(`${targets.model.table}.id`, added)) : []);
      const unknown = added.filter((id) => !known.has(id));
      if (unknown.length > 0)
        throw invalidValue(context.t('invalid.reference', { value: unknown.slice(0, 5).join(', ') }));
      return ids;
    },
    present: (ids) => ids,
    display: (ids, context) => ids.map((id) => context.describe(target, id)).join(', '),
  };
}

/** Lets a relation name records outside the current organisation. The model's rule or check has to guard it. */
export function acrossOrganisations<Value, Wire extends Json, Withheld extends boolean>(
  field: Field<Value, Wire, Withheld>,
): Field<Value, Wire, Withheld> {
  return { ...field, parse: (input, context, current) => field.parse(input, context.unscoped(), current) };
}
