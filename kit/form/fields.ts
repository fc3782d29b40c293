import { errorText } from '@contract/api/errors';
import {
  isBlank,
  isList,
  isObject,
  type Json,
  type JsonObject,
  type Row,
  sameValue,
  valueText,
  valueAt,
  withValue,
} from '@contract/api/json';
import { fieldAt, type FieldMap, type FieldMetadata, isClearing } from '@contract/api/metadata';
import type { MessageKey, Translate } from '../text/useText';
import { expand } from '../values/formatter';
import { compute, type FormDefinition, type FormField, type FormState, type FormValues } from './definition';

export type ResolvedField = FormField & { metadata: FieldMetadata };

export interface ResolvedGroup {
  title?: MessageKey;
  isFolded?: true;
  fields: ResolvedField[];
}

export type FormErrors = Readonly<Record<string, string | undefined>>;

function resolve(declared: FormField, described: FieldMap, named: ReadonlySet<string>): ResolvedField[] {
  const metadata = fieldAt(described, declared.field) ?? declared.metadata;
  // This server does not have the field, or not for this caller.
  if (!metadata) return [];
  if (!metadata.children || declared.input) return [{ ...declared, metadata }];
  return Object.entries(metadata.children)
    .filter(([name, child]) => !child.read_only && !named.has(`${declared.field}.${name}`))
    .flatMap(([name]) => resolve({ field: `${declared.field}.${name}`, when: declared.when }, described, named));
}

/** Joins the declared fields with their metadata. A nested object that is named whole opens into those of its children that are not named themselves. */
export function resolveGroups({ groups }: FormDefinition, described: FieldMap): ResolvedGroup[] {
  const named = new Set(groups.flatMap(({ fields }) => fields.map(expand).map(({ field }) => field)));
  return groups.map(({ fields, ...group }) => ({
    ...group,
    fields: fields.map(expand).flatMap((field) => resolve(field, described, named)),
  }));
}

export const isShown = (field: FormField, state: FormState): boolean => field.when?.(state) ?? true;

export const isRequired = (field: ResolvedField, state: FormState): boolean =>
  compute(field.required ?? (field.metadata.required === true && !field.metadata.clearable), state);

export const isSecret = ({ field, metadata }: ResolvedField): boolean =>
  (metadata.write_only === true && metadata.type === 'string') ||
  (/password(_again)?$/i.test(field) && metadata.type === 'string');

function plainValue({ type, required, choices }: FieldMetadata): Json | undefined {
  if (type === 'boolean') return false;
  return type === 'choice' && required && choices?.length === 1 ? choices[0]?.value : undefined;
}

/** `copied` is the record being changed or cloned. */
export function startingValues(
  fields: readonly ResolvedField[],
  state: Omit<FormState, 'values'>,
  copied: Row | undefined,
): FormValues {
  const values: Record<string, Json | undefined> = {};
  for (const { field, metadata, initial, isLocal } of fields) {
    const stored = copied && valueAt(copied, field);
    const fresh = (): Json | undefined =>
      compute(initial, { ...state, values }) ?? metadata.default ?? plainValue(metadata);
    values[field] = stored !== undefined || (state.record && !isLocal) ? stored : fresh();
  }
  return values;
}

function checkAgainstMetadata(value: Json, { field, metadata }: ResolvedField, t: Translate): string | undefined {
  const { type, max_length, min_value, max_value } = metadata;
  const text = valueText(value).trim();
  if ((type === 'email' || field === 'email') && !/^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(text)) return t('form.email');
  if (type === 'integer' && !Number.isInteger(value)) return t('form.integer');
  if (typeof value === 'number' && min_value !== undefined && value < min_value)
    return t('form.atLeast', { min: min_value });
  if (typeof value === 'number' && max_value !== undefined && value > max_value)
    return t('form.atMost', { max: max_value });
  if (type === 'nested object' && !isObject(value)) return t('form.json');
  return typeof value === 'string' && max_length !== undefined && Array.from(text).length > max_length
    ? t('form.tooLong', { max: max_length })
    : undefined;
}

export function isEmpty(field: ResolvedField, { values }: FormState): boolean {
  const value = values[field.field];
  return isBlank(typeof value === 'string' && !isSecret(field) ? value.trim() : value);
}

export function validateField(field: ResolvedField, state: FormState, t: Translate): string | undefined {
  if (!isShown(field, state) || field.metadata.read_only) return undefined;
  const value = state.values[field.field];
  if (isClearing(value) && field.metadata.clearable) return undefined;
  if (value === undefined || isEmpty(field, state)) {
    // An untouched secret stays as it is stored.
    return isRequired(field, state) && !(state.record && field.metadata.write_only) ? t('form.required') : undefined;
  }
  const own = field.validate?.(value, state);
  return own ? t(own) : checkAgainstMetadata(value, field, t);
}

/** What to send: for a new record every value that is set, and for a stored one only those that changed. */
export function valuesToSend(fields: readonly ResolvedField[], state: FormState, initial: FormValues): FormValues {
  const sent = fields.filter((field) => {
    const value = state.values[field.field];
    if (field.isLocal || field.metadata.read_only) return false;
    if (field.metadata.write_only && (isBlank(value) || !isShown(field, state))) return false;
    return state.record ? !sameValue(value, initial[field.field]) : isList(value) || !isBlank(value);
  });
  return Object.fromEntries(sent.map(({ field }) => [field, state.values[field]]));
}

export function nest(values: FormValues): JsonObject {
  return Object.entries(values).reduce<JsonObject>((body, [path, value]) => withValue(body, path, value), {});
}

/** Puts each error of a 400 under its field. Those that no visible field can carry are returned apart. */
export function placeErrors(
  body: Json | undefined,
  visible: readonly string[],
  labelFor: (path: string) => string | undefined,
): { errors: FormErrors; others: string[] } {
  const errors: Record<string, string> = {};
  const others: string[] = [];
  const visit = (part: Json | undefined, path: string): void => {
    if (visible.includes(path)) errors[path] = errorText(part);
    else if (isObject(part) && (path === '' || visible.some((field) => field.startsWith(`${path}.`)))) {
      for (const [key, child] of Object.entries(part)) {
        if (path !== '' || key !== 'code') visit(child, path ? `${path}.${key}` : key);
      }
    } else if (errorText(part)) others.push([labelFor(path), errorText(part)].filter(Boolean).join(': '));
  };
  visit(body, '');
  return { errors, others };
}
