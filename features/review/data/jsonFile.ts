import { type ApiError, fail } from '@store/apiError';
import { downloadFile } from '@store/files';
import type { Send } from '@store/send';
import { inTurns } from './turns';

/** The JSON of a record whose lists may be long, in the form in which the embedded server would have sent it. */
export async function jsonFile(record: Record<string, unknown>): Promise<Blob> {
  const parts: BlobPart[] = [];
  for (const [name, value] of Object.entries(record)) {
    parts.push(`${parts.length > 0 ? ',' : ''}${JSON.stringify(name)}:`);
    if (Array.isArray(value)) {
      const slices = await inTurns(value, (slice) => new Blob([JSON.stringify(slice).slice(1, -1)]));
      parts.push('[', ...slices.flatMap((slice, index) => (index > 0 ? [',', slice] : [slice])), ']');
    } else parts.push(JSON.stringify(value));
  }
  return new Blob(['{', ...parts, '}']);
}

const BROKEN_OFF: ApiError = { status: 'network' };

/** Decoding an answer of many megabytes would itself hold up the page, so it stays bytes. */
export async function downloadJson(send: Send, url: string, signal: AbortSignal): Promise<Blob> {
  const response = await send(downloadFile, { url, signal });
  return response.blob().catch(() => fail(BROKEN_OFF));
}

/** For what takes a core hundreds of requests. After the signal no further one is sent. */
export async function gatherJson(
  send: Send,
  signal: AbortSignal,
  gather: (send: Send) => Promise<Record<string, unknown>>,
): Promise<Blob> {
  const stoppable: Send = async (endpoint, ...given) => {
    if (signal.aborted) fail(BROKEN_OFF);
    return send(endpoint, ...given);
  };
  return jsonFile(await gather(stoppable));
}
