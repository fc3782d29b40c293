import { keyOf, type ResourceName, type RowOf } from '@contract/endpoints';
import { isList, isObject, type JsonObject, type Row, sameValue, valueText } from '@contract/api/json';
import { resourceApi } from '@store/resourceApi';
import { IDS_PER_CALL } from '@store/resourceRequests';
import type { Send } from '@store/send';
import { runInBatches } from '../../actions/batches';

/** Some fields of one record, as they are and as they are to be. */
export interface Patch {
  id: string;
  before: JsonObject;
  after: JsonObject;
}

/** The records as they are now. One that has been deleted is absent. */
export async function readAgain<Name extends ResourceName>(
  send: Send,
  resource: Name,
  ids: readonly string[],
): Promise<Map<string, RowOf<Name>>> {
  const found = new Map<string, RowOf<Name>>();
  for (let start = 0; start < ids.length; start += IDS_PER_CALL) {
    const batch = ids.slice(start, start + IDS_PER_CALL);
    const parameters = { ids: batch.join(','), limit: batch.length, offset: 0 };
    for (const row of (await send(resourceApi(resource).list, { parameters })).results)
      found.set(keyOf(resource, row), row);
  }
  return found;
}

/** The stored form of what was sent, such as a time in the server's own format. */
function asStored(patch: Patch, answer: unknown): Patch {
  const row = isList(answer) ? answer.find((each) => isObject(each) && valueText(each.id) === patch.id) : undefined;
  if (!isObject(row)) return patch;
  return { ...patch, after: Object.fromEntries(Object.keys(patch.after).map((name) => [name, row[name] ?? null])) };
}

/** Reports each record's outcome. Those that an outage left unsent share its error. */
export async function sendPatches(
  send: Send,
  resource: ResourceName,
  patches: readonly Patch[],
  report: (patch: Patch, error?: unknown) => void,
): Promise<void> {
  const { failures, waiting } = await runInBatches(patches, async (batch) => {
    const body = batch.map(({ id, after }) => ({ id, ...after }));
    const answer = await send(resourceApi(resource).patchMany, { body, defersRefresh: true });
    for (const patch of batch) report(asStored(patch, answer));
  });
  for (const { item, error } of failures) report(item, error);
  for (const patch of waiting) report(patch, failures.at(-1)?.error);
}

export const holds = (row: Row | undefined, values: JsonObject): boolean =>
  row !== undefined && Object.entries(values).every(([name, value]) => sameValue(row[name], value));
