import type { ResourceName, RowOf } from '@contract/endpoints';
import { sql } from '../../storage/sql';
import { NEVER } from '../queries/conditions';
import { displayOf } from './derived';
import type { Field } from '../fields/field';
import { reference } from '../fields/relations';
import { type Filter, type Model, type ModelDefinition, modelFrom } from './model';
import type { Rule } from '../requests/rules';
import type { AnyRecord, TableName, Tables } from './tables';
import { containsText } from '../indexes/textIndex';

export const linkEnd = (target: TableName): Field<string> => reference(target, { required: true, filter: true });

/** A link is found by whatever finds the record at one of its ends. */
function searchAt(end: string, table: TableName | undefined): Filter {
  return (term, context) => {
    if (!table) return NEVER;
    const target = context.modelOf(table);
    const columns = (target.search ?? []).filter((place) => typeof place === 'string');
    return sql`${sql.ref(end)} in (${context.recordsOf(target).select('id', containsText(target, columns, term, context))})`;
  };
}

/** A field for each name that the contract's row has beside an id, where the link is a resource. */
type Ends<Name> = Name extends ResourceName
  ? Record<Exclude<keyof RowOf<Name>, 'id' | `${string}_display`>, Field<string>>
  : unknown;

/**
 * The table behind a many-to-many field, made of two `linkEnd` fields. With a rule it is also served as a relation
 * endpoint, where a deletion has to name both ends.
 */
export function defineLink<Name extends TableName>(
  name: Name,
  fields: Tables[Name] & NoInfer<Ends<Name>>,
  { rule, ...extra }: { rule?: Rule } & Partial<ModelDefinition<Tables[Name]>> = {},
): Model {
  const ends = Object.entries(fields as Record<string, Field>);
  const endNames = ends.map(([end]) => end);
  return modelFrom<Name>(name, {
    scope: 'org',
    fields,
    integerId: true,
    unique: [endNames],
    ignoreDuplicates: true,
    deleteBy: [endNames],
    derived: Object.fromEntries(endNames.map((end) => [`${end}_display`, displayOf(end)])),
    search: ends.map(([end, { column }]) => searchAt(end, column?.references?.table)),
    describe: (record, context) =>
      ends.map(([end, field]) => field.display?.((record as AnyRecord)[end], context)).join(' – '),
    rules: rule && { read: rule, create: rule, delete: rule },
    ...extra,
  });
}
