import { displayOf } from './derived';
import type { Field } from './field';
import { reference } from './fields/relations';
import { defineModel, type Model, type ModelDefinition } from './model';
import type { Rule } from './rules';
import type { AnyRecord, TableName, Tables } from './tables';

export const linkEnd = (target: TableName): Field<string> => reference(target, { required: true, filter: true });

/**
 * The table behind a many-to-many field, made of two `linkEnd` fields. With a rule it is also served as a relation
 * endpoint, where a deletion has to name both ends.
 */
export function defineLink<Name extends TableName>(
  name: Name,
  fields: Tables[Name],
  { rule, ...extra }: { rule?: Rule } & Partial<ModelDefinition<Tables[Name]>> = {},
): Model {
  const ends = Object.entries(fields as Record<string, Field>);
  const endNames = ends.map(([end]) => end);
  return defineModel(name, {
    scope: 'org',
    fields,
    integerId: true,
    unique: [endNames],
    ignoreDuplicates: true,
    deleteBy: [endNames],
    derived: Object.fromEntries(endNames.map((end) => [`${end}_display`, displayOf(end)])),
    describe: (record, context) =>
      ends.map(([end, field]) => field.display?.((record as AnyRecord)[end], context)).join(' – '),
    rules: rule && { read: rule, create: rule, delete: rule },
    ...extra,
  });
}
