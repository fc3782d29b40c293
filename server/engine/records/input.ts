import { isObject, isUuid, type Json } from '@contract/api/json';
import type { Context } from '../requests/context';
import { Faults, invalidField } from '../requests/errors';
import { type Fields, isWritable, provide } from '../fields/field';
import { exposedFields, type Model } from '../models/model';
import type { AnyRecord, ValuesOf } from '../models/tables';
import type { LateRecords } from './clashes';
import { layoutOf } from './layout';

interface ParseOptions {
  current?: Readonly<Record<string, unknown>>;
  /** Lets required fields be absent. */
  partial?: boolean;
}

/** Validates a body against fields, and names every fault at once. Unknown and read-only keys are ignored. */
export function parseFields<F extends Fields>(
  fields: F,
  body: Json,
  context: Context,
  { current, partial }: ParseOptions = {},
): ValuesOf<F> {
  if (!isObject(body)) throw invalidField('non_field_errors', context.t('invalid.object'));
  const faults = new Faults();
  const values: Record<string, unknown> = {};
  for (const [name, field] of layoutOf(fields).writable) {
    const input = body[name];
    if (input === undefined) {
      if (field.options.required && !partial) faults.add(name, context.t('invalid.required'));
      continue;
    }
    const value = faults.attempt(name, () => field.parse(input, context, current?.[name]));
    if (value !== undefined) values[name] = value;
  }
  faults.throwIfAny();
  return values as ValuesOf<F>;
}

/** The request's body, for an operation whose fields are all required. */
export function parseBody<F extends Fields>(
  fields: F,
  context: Context,
  body: Json = context.request.body,
): Required<Omit<ValuesOf<F>, 'id'>> {
  const required = Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [name, { ...field, options: { ...field.options, required: true } }]),
  );
  return parseFields(required, body, context) as Required<Omit<ValuesOf<F>, 'id'>>;
}

export function createFromInput(model: Model, body: Json, context: Context, late?: LateRecords): AnyRecord {
  const values = parseFields(exposedFields(model), body, context);
  const id = isObject(body) && !model.integerId ? body.id : undefined;
  if (id) {
    if (typeof id !== 'string' || !isUuid(id)) throw invalidField('id', context.t('invalid.uuid'));
    values.id = id.toLowerCase();
  }
  return context.recordsOf(model).create(values, late);
}

/** As on a core, a PUT resets each omitted field that has an announced default; a PATCH leaves them alone. */
export function updateFromInput(model: Model, existing: AnyRecord, body: Json, context: Context): AnyRecord {
  const records = context.recordsOf(model);
  const fields = exposedFields(model);
  const partial = context.request.method !== 'PUT';
  const values = parseFields(fields, body, records.homeOf(existing), { current: existing, partial });
  for (const [name, field] of partial ? [] : Object.entries(fields)) {
    if (field.column && isWritable(field) && field.options.default !== undefined && values[name] === undefined) {
      values[name] = provide(field.options.default, context);
    }
  }
  return records.update(existing, values);
}
