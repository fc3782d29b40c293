import { VERSION } from '@contract/api/version';
import { confinedFetch } from '../../adapters/confinedFetch';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { Refused } from './outcomes';

const TIMEOUT = 20_000;

export interface Posting {
  url: string;
  body: string;
  headers?: Record<string, string>;
}

/** A redirect is a failure: it could lead anywhere, and a POST that follows one loses its body. */
export async function post(
  { services }: Context,
  { ca_certificate }: Stored<'destinations'>,
  { url, body, headers }: Posting,
  signal: AbortSignal,
): Promise<Response> {
  const timeout = AbortSignal.timeout(TIMEOUT);
  const send = confinedFetch(services.dialOnly, signal, true, ca_certificate || undefined);
  const answer = await send(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json; charset=utf-8', 'user-agent': `Gatehouse/${VERSION}`, ...headers },
    body,
    signal: timeout,
  }).catch((error: unknown) => {
    throw timeout.aborted ? new Refused('destination.silent') : error;
  });
  const { status } = answer;
  if (status >= 300 && status < 400) throw new Refused('destination.redirected', { status });
  return answer;
}
