export type Json = string | number | boolean | null | readonly Json[] | JsonObject;

export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

/** A record of any resource, for code that goes by the metadata. One resource's row is `RowOf` its name. */
export type Row = JsonObject;

export interface Page<Item = Row> {
  count: number;
  /** In answer to `count=later`, or where counting all would take too long: there are at least `count` rows. */
  is_count_partial?: true;
  /** What the server has to say about these rows, in words. */
  notice?: string;
  next: string | null;
  previous: string | null;
  results: Item[];
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is readonly Json[] {
  return Array.isArray(value);
}

export function isBlank(value: Json | undefined): boolean {
  return value === undefined || value === null || value === '' || (isList(value) && value.length === 0);
}

/** For code that shows or edits a field of any type. A field that is known by name has its type, and needs none of this. */
export function valueText(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  if (isList(value)) return value.map(valueText).join(', ');
  return isObject(value) ? JSON.stringify(value) : String(value);
}

/** The members that a list field names, for code that takes the field as an argument. */
export function membersIn(row: JsonObject | undefined, field: string): string[] {
  const members = row?.[field];
  return isList(members) ? members.map(valueText) : [];
}

/** Reads a dotted path such as `attrs.host`. */
export function valueAt(source: JsonObject, path: string): Json | undefined {
  return path.split('.').reduce<Json | undefined>((part, key) => (isObject(part) ? part[key] : undefined), source);
}

/** A copy of `source` with the dotted path set. */
export function withValue(source: JsonObject, path: string, value: Json | undefined): JsonObject {
  const [key = '', ...rest] = path.split('.');
  const child = source[key];
  return {
    ...source,
    [key]: rest.length === 0 ? value : withValue(isObject(child) ? child : {}, rest.join('.'), value),
  };
}

/** Whether two values mean the same. Lists count as sets, since the API returns relations in any order. */
export function sameValue(left: Json | undefined, right: Json | undefined): boolean {
  return canonical(left) === canonical(right);
}

function canonical(value: Json | undefined): string {
  if (isBlank(value)) return '';
  if (isList(value)) return `[${value.map(canonical).sort().join()}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, item]) => !isBlank(item));
  return entries.length === 0
    ? ''
    : `{${entries
        .map(([key, item]) => `${key}:${canonical(item)}`)
        .sort()
        .join()}}`;
}

export function isUuid(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
}
