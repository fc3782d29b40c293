import type { FieldMap, FieldMetadata } from '@contract/api/metadata';
import { titleKeys } from '@contract/text/titles';
import type { Context } from './context';
import { type Fields, provide } from '../fields/field';
import { exposedFields, exposes, type Model } from '../models/model';
import { findName } from './texts';

/** A model may word a field in its own way. */
export function findLabel(name: string, { request }: Context, owner?: string): string | undefined {
  return titleKeys(name, owner)
    .map((key) => findName(request.language, 'fields', key))
    .find(Boolean);
}

export function describeFields(fields: Fields, context: Context, owner?: string): FieldMap {
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]): [string, FieldMetadata] => {
      const { required = false, readOnly = false, writeOnly = false, default: standard } = field.options;
      return [
        name,
        {
          label: findLabel(name, context, owner) ?? name,
          required,
          read_only: readOnly,
          write_only: writeOnly,
          default: standard === undefined ? undefined : field.present(provide(standard, context), context),
          ...field.metadata(context),
        },
      ];
    }),
  );
}

/** One verb's entry in an OPTIONS answer. Only GET says what can be filtered and sorted. */
export function describeModel(model: Model, verb: 'GET' | 'write', context: Context): FieldMap {
  const described = describeFields(exposedFields(model), context, model.tableName);
  const derivedFields: NonNullable<Model['derived']> = { id: {}, ...model.derived };
  for (const [name, derived] of Object.entries(derivedFields)) {
    if (name in described || !exposes(model, name)) continue;
    described[name] = {
      type: name === 'id' ? (model.integerId ? 'integer' : 'string') : 'field',
      label: findLabel(name, context, model.tableName) ?? name,
      required: false,
      read_only: name !== 'id' || model.integerId === true,
      write_only: false,
      ...derived.metadata?.(context),
    };
  }
  if (verb === 'GET') {
    for (const [name, entry] of Object.entries(described)) {
      const options = model.fields[name]?.options;
      if (options?.filter === true || model.filters?.[name]) entry.filter = true;
      if (options?.order) entry.order = true;
    }
  }
  return described;
}
