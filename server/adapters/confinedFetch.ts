import { type IncomingMessage, request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { confinedLookup } from './dialling';

const LARGEST_ANSWER = 1024 * 1024;

interface Call {
  method: string;
  headers: Record<string, string>;
  body?: unknown;
  signal?: AbortSignal;
}

async function toResponse(answer: IncomingMessage): Promise<Response> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of answer as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LARGEST_ANSWER) throw new Error('The answer is too large');
    chunks.push(chunk);
  }
  const headers = Object.entries(answer.headersDistinct).map(([name, values = []]): [string, string] => [
    name,
    values.join(', '),
  ]);
  return new Response(size > 0 ? new Uint8Array(Buffer.concat(chunks)) : null, { status: answer.statusCode, headers });
}

/** A `fetch` for small answers that follows no redirect. Node's own cannot be told which addresses it may dial. */
export function confinedFetch(
  allowed: readonly string[],
  stopping: AbortSignal,
  rejectUnauthorized: boolean,
  /** The authorities to trust, in place of the usual ones. */
  ca?: string,
): (address: string, call: Call) => Promise<Response> {
  return async (address, { method, headers, body, signal }) => {
    const url = new URL(address);
    const options = {
      method,
      headers,
      rejectUnauthorized,
      ca,
      agent: false,
      lookup: confinedLookup(url.hostname, allowed),
      signal: signal ? AbortSignal.any([signal, stopping]) : stopping,
    };
    const answer = await new Promise<IncomingMessage>((resolve, reject) => {
      (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, options, resolve)
        .on('error', reject)
        .end(body instanceof URLSearchParams ? body.toString() : (body ?? undefined));
    });
    return toResponse(answer);
  };
}
