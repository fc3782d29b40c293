import { type OperationName, OPERATIONS } from '@contract/endpoints';
import { buildUrl, COOKIES, HEADERS, type Parameters } from '@contract/api/http';
import type { Json } from '@contract/api/json';
import { isAnswerLost } from '@store/apiError';
import { readCookie } from '@store/browser/cookies';
import { fail } from '@store/requests';

// Files and recordings bypass the store, which takes JSON alone, keeps what it loads, and gives up after a minute.

export const contentUrl = (operation: OperationName, parameters: Parameters): string =>
  buildUrl(OPERATIONS[operation].path, parameters);

export async function fetchContent(operation: OperationName, parameters: Parameters): Promise<Blob> {
  const lost = (): never => fail({ status: 'network' });
  const response = await fetch(contentUrl(operation, parameters)).catch(lost);
  if (response.ok) return response.blob().catch(lost);
  return fail({ status: response.status, body: (await response.json().catch(() => undefined)) as Json | undefined });
}

/** Only the older request API tells how far an upload has got. */
export async function uploadContent(
  parameters: Parameters,
  file: Blob,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<void> {
  const request = new XMLHttpRequest();
  await new Promise((resolve) => {
    request.open('POST', contentUrl('uploadFile', parameters));
    request.responseType = 'json';
    request.setRequestHeader('Content-Type', 'application/octet-stream');
    request.setRequestHeader(HEADERS.csrf, readCookie(COOKIES.csrf) ?? '');
    request.upload.addEventListener('progress', ({ loaded, total }) => onProgress(loaded / (total || 1)));
    request.addEventListener('loadend', resolve);
    signal.addEventListener('abort', () => request.abort());
    request.send(file);
  });
  if (request.status === 204) return;
  const error = { status: request.status || 'network', body: request.response as Json } as const;
  fail({ ...error, isInDoubt: isAnswerLost(error) });
}
