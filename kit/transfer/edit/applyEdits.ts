import type { ResourceName } from '@contract/endpoints';
import type { ApiError } from '@store/apiError';
import { IDS_PER_CALL } from '@store/resourceRequests';
import type { Send } from '@store/send';
import { type FieldEdit, patchFor } from './edits';
import { type Patch, readAgain, sendPatches } from './patching';

/** With neither a patch nor an error, the record had those values already. */
export interface Outcome {
  patch?: Patch;
  error?: unknown;
}

/** Each record is read just before it is written, so that adding to a list keeps what somebody else has added. */
export async function applyEdits(
  send: Send,
  resource: ResourceName,
  ids: readonly string[],
  edits: readonly FieldEdit[],
  { signal, onProgress }: { signal: AbortSignal; onProgress?: (done: number) => void },
): Promise<Map<string, Outcome>> {
  const outcomes = new Map<string, Outcome>();
  for (let start = 0; start < ids.length && !signal.aborted; start += IDS_PER_CALL) {
    const batch = ids.slice(start, start + IDS_PER_CALL);
    try {
      const rows = await readAgain(send, resource, batch);
      for (const id of batch) outcomes.set(id, rows.has(id) ? {} : { error: { status: 404 } satisfies ApiError });
      const patches = [...rows].flatMap(([id, row]) => (batch.includes(id) && patchFor(resource, row, edits)) || []);
      await sendPatches(send, resource, patches, (patch, error) => outcomes.set(patch.id, { patch, error }));
    } catch (error) {
      for (const id of batch) outcomes.set(id, { error });
      break;
    }
    onProgress?.(outcomes.size);
  }
  return outcomes;
}
