import { createHmac } from 'node:crypto';
import type { Context } from '../../engine/requests/context';
import { sameToken } from '../identity/signIns';

const CLOCK_TOLERANCE = 5 * 60_000;

/**
 * Checks a draft-cavage HTTP signature and returns the id of the key's owner. The target and a recent date must be
 * signed, or a captured signature would open any call for ever.
 */
export function ownerOfSignature(parameterText: string, context: Context): string | undefined {
  const parameters = new Map(
    [...parameterText.matchAll(/(\w+)="([^"]*)"/g)].map(([, name = '', value = '']) => [name.toLowerCase(), value]),
  );
  const { method, url, headers, time } = context.request;
  const signedNames = (parameters.get('headers') ?? '').toLowerCase().split(' ');
  const isRecent = Math.abs(Date.parse(headers.date ?? '') - time) <= CLOCK_TOLERANCE;
  if (parameters.get('algorithm') !== 'hmac-sha256' || !isRecent) return undefined;
  if (!signedNames.includes('(request-target)') || !signedNames.includes('date')) return undefined;
  const key = context.lookup('accessKeys', parameters.get('keyid') ?? '');
  if (!key?.is_active || !key.secret) return undefined;
  const lines = signedNames.map(
    (name) => `${name}: ${name === '(request-target)' ? `${method.toLowerCase()} ${url}` : (headers[name] ?? '')}`,
  );
  const expected = createHmac('sha256', key.secret.reveal()).update(lines.join('\n')).digest('base64');
  return sameToken(parameters.get('signature'), expected) ? key.owner : undefined;
}
