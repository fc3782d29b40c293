import { type OperationName, OPERATIONS } from '@contract/endpoints';
import { buildUrl, COOKIES, HEADERS, type Parameters } from '@contract/http';
import type { Json } from '@contract/json';
import type { ApiError } from '@store/apiError';
import { readCookie } from '@store/browser/cookies';

// Files and recordings bypass the store, which takes JSON alone, keeps what it loads, and gives up after a minute.

export const contentUrl = (operation: OperationName, parameters: Parameters): string =>
  buildUrl(OPERATIONS[operation].path, parameters);

/** Rejects as the store's calls do. */
class ContentError extends Error implements ApiError {
  constructor(
    readonly status: ApiError['status'],
    readonly body?: Json,
  ) {
    super(`The request failed: ${status}`);
  }
}

export async function fetchContent(operation: OperationName, parameters: Parameters): Promise<Blob> {
  const lost = (): never => {
    throw new ContentError('network');
  };
  const response = await fetch(contentUrl(operation, parameters)).catch(lost);
  if (response.ok) return response.blob().catch(lost);
  throw new ContentError(response.status, (await response.json().catch(() => undefined)) as Json | undefined);
}

/** Only the older request API tells how far an upload has got. */
export function uploadContent(
  parameters: Parameters,
  file: Blob,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', contentUrl('uploadFile', parameters));
    request.responseType = 'json';
    request.setRequestHeader('Content-Type', 'application/octet-stream');
    request.setRequestHeader(HEADERS.csrf, readCookie(COOKIES.csrf) ?? '');
    request.upload.addEventListener('progress', ({ loaded, total }) => onProgress(loaded / (total || 1)));
    request.addEventListener('loadend', () =>
      request.status === 204
        ? resolve()
        : reject(new ContentError(request.status || 'network', request.response as Json)),
    );
    signal.addEventListener('abort', () => request.abort());
    request.send(file);
  });
}
