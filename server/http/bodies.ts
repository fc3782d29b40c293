import secureJson from 'secure-json-parse';
import type { Json } from '@contract/api/json';
import { refusal } from '../engine/requests/errors';
import type { Translate } from '../engine/requests/texts';

/** A body as it arrived. Ten megabytes take too long to parse for the main thread, so the route's own does it. */
export interface RawBody {
  format: 'json' | 'form';
  bytes: Uint8Array;
}

const DEEPEST_NESTING = 32;
const LONGEST_BULK_BODY = 10_000;

const isContainer = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** Goes level by level, as recursion is what a deep body would break. */
function checkShape(body: unknown, t: Translate): void {
  if (Array.isArray(body) && body.length > LONGEST_BULK_BODY)
    throw refusal(400, 'too_many', t('error.tooManyRecords', { max: LONGEST_BULK_BODY }));
  let level = [body].filter(isContainer);
  for (let depth = 1; level.length > 0; depth += 1) {
    if (depth > DEEPEST_NESTING) throw refusal(400, 'too_deep', t('error.tooDeep', { max: DEEPEST_NESTING }));
    level = level.flatMap((container) => Object.values(container).filter(isContainer));
  }
}

function parseJson(text: string, t: Translate): Json {
  try {
    return secureJson.parse(text) as Json;
  } catch {
    throw refusal(400, 'parse_error', t('error.malformed'));
  }
}

export function parseRawBody(body: RawBody | undefined, t: Translate): Json {
  // Clients send the JSON content type on calls that have no body, too.
  if (!body?.bytes.length) return {};
  const text = new TextDecoder().decode(body.bytes);
  if (body.format === 'form') return Object.fromEntries(new URLSearchParams(text));
  const parsed = parseJson(text, t);
  checkShape(parsed, t);
  return parsed ?? {};
}
