import type { FieldMetadata, FieldType } from '@contract/api/metadata';
import { type Field, type Fields, isWritable } from '../../engine/fields/field';
import { exposedFields, type Model } from '../../engine/models/model';
import type { Context } from '../../engine/requests/context';
import { describeModel, findLabel } from '../../engine/requests/metadata';
import { listOf, type Schema, TEXT } from './document';

const PLAIN_TYPES: Partial<Record<FieldType, Schema['type']>> = {
  string: 'string',
  slug: 'string',
  email: 'string',
  url: 'string',
  regex: 'string',
  integer: 'integer',
  float: 'number',
  boolean: 'boolean',
};

const mayBeNull = (schema: Schema): Schema =>
  schema.type ? { ...schema, nullable: true, enum: schema.enum && [...schema.enum, null] } : schema;

function choiceOf({ choices = [] }: FieldMetadata): Schema {
  const values = choices.map(({ value }) => value);
  if (values.length === 0) return {};
  const type = typeof values[0] === 'number' ? 'integer' : typeof values[0] === 'boolean' ? 'boolean' : 'string';
  const description = choices.map(({ value, display_name }) => `${value}: ${display_name}`).join('; ');
  return { type, enum: values, description };
}

/** An answer gets no limits: it may hold more than a write takes, such as a long command or a choice of old. */
function schemaOfMetadata(metadata: FieldMetadata, direction: 'read' | 'write', context: Context): Schema {
  const { type, child, children, min_length, max_length } = metadata;
  const limits = (given: Schema): Schema => (direction === 'write' ? given : {});
  const { enum: values, ...choice } = choiceOf(metadata);
  if (type === 'choice') return { ...choice, ...limits({ enum: values }) };
  if (type === 'multiple choice') return listOf({ ...choice, ...limits({ enum: values }) });
  if (type === 'datetime') return { ...TEXT, description: context.t(`reference.time.${direction}`) };
  if (type === 'list') {
    const items = child ? schemaOfMetadata(child, direction, context) : {};
    return { ...listOf(items), ...limits({ minItems: min_length, maxItems: max_length }) };
  }
  if (type === 'nested object') {
    const parts = Object.entries(children ?? {}).map(([name, part]): [string, Schema] => [
      name,
      { title: part.label, ...mayBeNull(schemaOfMetadata(part, direction, context)) },
    ]);
    return { type: 'object', properties: Object.fromEntries(parts), additionalProperties: true };
  }
  return {
    type: PLAIN_TYPES[type],
    ...limits({ maxLength: max_length, minimum: metadata.min_value, maximum: metadata.max_value }),
  };
}

export function schemaOfField(field: Field, direction: 'read' | 'write', context: Context): Schema {
  const metadata = field.metadata(context);
  // OPTIONS gives a relation no type.
  if (metadata.type === 'field' && field.link) return listOf(TEXT);
  const schema = field.column?.references ? TEXT : schemaOfMetadata(metadata, direction, context);
  return field.column?.nullable ? mayBeNull(schema) : schema;
}

/** What a body may hold. */
export function schemaOfInput(fields: Fields, context: Context, owner?: string): Schema {
  const writable = Object.entries(fields).filter(([, field]) => isWritable(field));
  const properties = writable.map(([name, field]): [string, Schema] => [
    name,
    { title: findLabel(name, context, owner), ...schemaOfField(field, 'write', context) },
  ]);
  const required = writable.filter(([, { options }]) => options.required).map(([name]) => name);
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    required: required.length > 0 ? required : undefined,
  };
}

/** What an answer holds. */
export function schemaOfRow(model: Model, context: Context): Schema {
  const fields = exposedFields(model);
  const properties: Record<string, Schema> = {};
  for (const [name, metadata] of Object.entries(describeModel(model, 'GET', context))) {
    const field = fields[name];
    const derived = model.derived?.[name];
    const title = metadata.label;
    if (field && !derived) {
      if (!field.options.writeOnly && (field.column ?? field.link))
        properties[name] = { title, ...schemaOfField(field, 'read', context) };
    } else {
      const schema = field ? {} : schemaOfMetadata(metadata, 'read', context);
      // A computed value does not say whether it can be null.
      properties[name] = { title, ...(name === 'id' ? schema : mayBeNull(schema)) };
    }
  }
  return { type: 'object', properties };
}
