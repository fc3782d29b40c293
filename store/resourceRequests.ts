import { OPERATIONS, RESOURCES, type ResourceName } from '@contract/endpoints';
import { buildUrl, type Parameters } from '@contract/api/http';
import {
  isBlank,
  isList,
  isObject,
  type Json,
  type JsonObject,
  type Page,
  type Row,
  sameValue,
  valueText,
  valueAt,
  withValue,
} from '@contract/api/json';
import type { FieldMap, FieldMetadata } from '@contract/api/metadata';
import type { ApiError } from './apiError';
import type { Query } from './baseQuery';
import { type Finding, holdsAll, judgeChanges, writeAndMakeSure } from './lostAnswers';

/** Keeps the address short enough for any proxy, with the ids spelled out in it. */
export const IDS_PER_CALL = 50;

/** A collection that answers without paging is read as one page. */
export function toPage(answer: unknown): Page {
  return isList(answer)
    ? { count: answer.length, next: null, previous: null, results: [...answer] as Row[] }
    : (answer as Page);
}

export async function cacheSelection(ids: readonly string[], query: Query): Promise<string> {
  const answer = await query({
    url: OPERATIONS.cacheSelection.path,
    method: 'POST',
    body: { resources: ids },
    isWrite: false,
  });
  return isObject(answer) ? valueText(answer.spm) : '';
}

/** Replaces `ids` that are too many for an address. The token is new each time, as a core ignores an expired one. */
export async function withShortSelection(
  parameters: Parameters | undefined,
  query: Query,
): Promise<Parameters | undefined> {
  const ids = String(parameters?.ids ?? '').split(',');
  return ids.length > IDS_PER_CALL
    ? { ...parameters, ids: undefined, spm: await cacheSelection(ids, query) }
    : parameters;
}

interface Collection {
  resource: ResourceName;
  parameters?: Parameters;
}

/** Those of the records that exist now, by id. Undefined for a collection that cannot be asked by id. */
export async function findRecords(
  query: Query,
  { resource, parameters }: Collection,
  ids: readonly string[],
): Promise<Map<string, Row> | undefined> {
  if (RESOURCES[resource].key || ids.includes('')) return undefined;
  const found = new Map<string, Row>();
  for (let start = 0; start < ids.length; start += IDS_PER_CALL) {
    const batch = ids.slice(start, start + IDS_PER_CALL);
    const url = collectionUrl(resource, { ...parameters, ids: batch.join(','), limit: batch.length, offset: 0 });
    const { count, results } = toPage(await query({ url }));
    // A core ignores a filter that it does not know.
    if (count > results.length || results.some(({ id }) => !batch.includes(valueText(id)))) return undefined;
    for (const row of results) found.set(valueText(row.id), row);
  }
  return found;
}

/** Whether a deletion whose answer was lost has happened. */
export async function judgeRemoval(
  query: Query,
  collection: Collection,
  ids: readonly string[],
): Promise<Finding<Json>> {
  const left = await findRecords(query, collection, ids);
  if (left?.size === 0) return { answer: null };
  return left?.size === ids.length ? 'notDone' : 'unknown';
}

/**
 * A core deletes everything that a collection call's filters match. So each call names its records twice, by `spm`
 * and by `ids`, and carries nothing of the list's own query: if one parameter is lost, the other still holds.
 */
export async function removeSelection(
  query: Query,
  { resource, parameters = {} }: Collection,
  ids: readonly string[],
): Promise<number> {
  const { path } = RESOURCES[resource];
  const pathParameters = Object.fromEntries(Object.entries(parameters).filter(([name]) => path.includes(`:${name}/`)));
  if (ids.includes('')) throw new Error('A selected row has no id');
  for (let done = 0; done < ids.length; done += IDS_PER_CALL) {
    const batch = ids.slice(done, done + IDS_PER_CALL);
    try {
      const url = buildUrl(path, { ...pathParameters, spm: await cacheSelection(batch, query), ids: batch.join(',') });
      await writeAndMakeSure(
        () => query({ url, method: 'DELETE' }),
        () => judgeRemoval(query, { resource, parameters: pathParameters }, batch),
      );
    } catch (error) {
      throw { ...(error as ApiError), done };
    }
  }
  return ids.length;
}

/**
 * A server may refuse an empty value that it stores itself, as a core does the username of a Kubernetes system user.
 * Left out, the field stays empty, unless it has a default.
 */
const isEmptyAnyway = (value: Json | undefined, field: FieldMetadata): boolean =>
  (value === '' || value === null) && !field.required && isBlank(field.default);

/** The fields of a record that can be sent back. `*_display` values would add members by name. */
function writableValues(record: Row, fields: FieldMap): JsonObject {
  const writable = Object.entries(fields).filter(
    ([name, field]) =>
      !field.read_only &&
      !field.write_only &&
      !name.endsWith('_display') &&
      record[name] !== undefined &&
      !isEmptyAnyway(record[name], field),
  );
  return Object.fromEntries(
    writable.map(([name, { children }]) => {
      const value = record[name];
      return [name, children && isObject(value) ? writableValues(value, children) : value];
    }),
  );
}

export interface Edit {
  /** The record as the user saw it. */
  original: Row;
  /** The values that they changed, by dotted path. */
  changes: JsonObject;
  /** Saves although somebody else has changed the same fields. */
  overwrite?: boolean;
}

/** Throws when somebody else has changed one of the same fields. */
export function refuseContested({ original, changes, overwrite }: Edit, current: Row): void {
  const contested = Object.keys(changes).filter((path) => {
    const theirs = valueAt(current, path);
    return !sameValue(theirs, valueAt(original, path)) && !sameValue(theirs, changes[path]);
  });
  if (contested.length > 0 && !overwrite) {
    throw {
      status: 'edited',
      body: Object.fromEntries(contested.map((path) => [path, valueAt(current, path) ?? null])),
    } satisfies ApiError;
  }
}

/** A PUT resets what it omits. So the record is read again, and sent whole with only the user's changes laid over it. */
export async function saveEdit(url: string, fields: FieldMap, edit: Edit, query: Query): Promise<Row> {
  const read = async (): Promise<Row> => (await query({ url })) as Row;
  const current = await read();
  refuseContested(edit, current);
  const body = Object.entries(edit.changes).reduce(
    (whole, [path, value]) => withValue(whole, path, value),
    writableValues(current, fields),
  );
  return writeAndMakeSure(
    async () => (await query({ url, method: 'PUT', body })) as Row,
    async () => judgeChanges(edit.changes, current, await read()),
  );
}

/** Each item holds a record's id and its new values. */
export function patchRecords(query: Query, collection: Collection, body: readonly JsonObject[]): Promise<Json> {
  return writeAndMakeSure(
    () => query({ url: collectionUrl(collection.resource, collection.parameters), method: 'PATCH', body }),
    async () => {
      const found = await findRecords(
        query,
        collection,
        body.map(({ id }) => valueText(id)),
      );
      return found && body.every((item) => holdsAll(found.get(valueText(item.id)), item))
        ? { answer: [...found.values()] }
        : 'unknown';
    },
  );
}

export function collectionUrl(resource: ResourceName, parameters?: Parameters): string {
  return buildUrl(RESOURCES[resource].path, { ...RESOURCES[resource].parameters, ...parameters });
}

export function recordUrl(resource: ResourceName, id: string, parameters?: Parameters): string {
  return buildUrl(`${RESOURCES[resource].path}:id/`, { ...RESOURCES[resource].parameters, ...parameters, id });
}
