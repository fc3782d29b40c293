import type { BaseQueryApi } from '@reduxjs/toolkit/query';
import { HEADERS } from '@contract/api/http';
import type { Json } from '@contract/api/json';
import { api } from './api';
import { type ApiError, isAnswerLost } from './apiError';
import { headersFor, report } from './baseQuery';

// Files have endpoints of their own, because the base query reads an answer whole and gives up after a minute.

interface Transfer {
  url: string;
  organisation?: string;
  signal?: AbortSignal;
}

interface Download extends Transfer {
  /** For the times in the file, where that is not the zone of other requests. */
  zone?: string;
}

interface Upload extends Transfer {
  file: Blob;
  onProgress: (share: number) => void;
}

function failure(error: ApiError, { url }: Transfer, queryApi: BaseQueryApi): { error: ApiError } {
  report(error, { url, quiet: true }, queryApi);
  return { error };
}

async function download(call: Download, queryApi: BaseQueryApi): Promise<{ data: Response } | { error: ApiError }> {
  const headers = headersFor(call.organisation, queryApi);
  if (call.zone) headers[HEADERS.zone] = call.zone;
  const address = new URL(call.url, window.location.origin).href;
  const response = await fetch(address, { headers, signal: call.signal }).catch(() => undefined);
  if (!response) return { error: { status: 'network' } };
  if (response.ok) return { data: response };
  const body = (await response.json().catch(() => undefined)) as Json | undefined;
  return failure({ status: response.status, body }, call, queryApi);
}

/** Only the older request API tells how far an upload has got. */
async function upload(call: Upload, queryApi: BaseQueryApi): Promise<{ data: null } | { error: ApiError }> {
  const request = new XMLHttpRequest();
  await new Promise((resolve) => {
    request.open('POST', call.url);
    request.responseType = 'json';
    request.setRequestHeader('Content-Type', 'application/octet-stream');
    for (const [name, value] of Object.entries(headersFor(call.organisation, queryApi)))
      request.setRequestHeader(name, value);
    request.upload.addEventListener('progress', ({ loaded, total }) => call.onProgress(loaded / (total || 1)));
    request.addEventListener('loadend', resolve);
    call.signal?.addEventListener('abort', () => request.abort());
    request.send(call.file);
  });
  if (request.status === 204) return { data: null };
  const error = { status: request.status || 'network', body: request.response as Json } as const;
  return failure({ ...error, isInDoubt: isAnswerLost(error) }, call, queryApi);
}

/** For `send`. A download answers as soon as the headers are there, and its caller reads the body. */
export const { downloadFile, uploadFile } = api.injectEndpoints({
  endpoints: (build) => ({
    downloadFile: build.mutation<Response, Download>({ queryFn: download }),
    uploadFile: build.mutation<null, Upload>({ queryFn: upload }),
  }),
}).endpoints;
