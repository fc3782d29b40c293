import { keyOf, type ResourceName } from '@contract/endpoints';
import { isList, isObject, type JsonObject, type Row, sameValue, textOf } from '@contract/json';
import { isApiError } from '@store/apiError';
import { collectionUrl, IDS_PER_CALL, type Send, toPage } from '@store/resourceRequests';

/** Some fields of one record, as they are and as they are to be. */
export interface Patch {
  id: string;
  before: JsonObject;
  after: JsonObject;
}

/** The records as they are now. One that has been deleted is absent. */
export async function readAgain(send: Send, resource: ResourceName, ids: readonly string[]): Promise<Map<string, Row>> {
  const found = new Map<string, Row>();
  for (let start = 0; start < ids.length; start += IDS_PER_CALL) {
    const batch = ids.slice(start, start + IDS_PER_CALL);
    const url = collectionUrl(resource, { ids: batch.join(','), limit: batch.length, offset: 0 });
    for (const row of toPage(await send({ url })).results) found.set(keyOf(resource, row), row);
  }
  return found;
}

/** The stored form of what was sent, such as a time in the server's own format. */
function asStored(patch: Patch, answer: unknown): Patch {
  const row = isList(answer) ? answer.find((each) => isObject(each) && textOf(each.id) === patch.id) : undefined;
  if (!isObject(row)) return patch;
  return { ...patch, after: Object.fromEntries(Object.keys(patch.after).map((name) => [name, row[name] ?? null])) };
}

/** Reports each record's outcome. A bulk call is all or nothing, so a refused one is sent again record by record. */
export async function sendPatches(
  send: Send,
  resource: ResourceName,
  patches: readonly Patch[],
  report: (patch: Patch, error?: unknown) => void,
): Promise<void> {
  const attempt = async (batch: readonly Patch[]): Promise<void> => {
    try {
      const body = batch.map(({ id, after }) => ({ id, ...after }));
      const answer = await send({ url: collectionUrl(resource), method: 'PATCH', body });
      for (const patch of batch) report(asStored(patch, answer));
    } catch (error) {
      const isRefusal = isApiError(error) && [400, 403, 404].includes(Number(error.status));
      for (const patch of batch) {
        if (isRefusal && batch.length > 1) await attempt([patch]);
        else report(patch, error);
      }
    }
  };
  for (let start = 0; start < patches.length; start += IDS_PER_CALL) {
    await attempt(patches.slice(start, start + IDS_PER_CALL));
  }
}

export const holds = (row: Row | undefined, values: JsonObject): boolean =>
  row !== undefined && Object.entries(values).every(([name, value]) => sameValue(row[name], value));
