import { namedCredentials } from './credentials/named';
import { programCredentials } from './credentials/programs';
import { shapedCredentials } from './credentials/shaped';
import { quotesAround, type Span } from './credentials/values';

export type { Span };

/** Always as long, so that it tells nothing of what it hides. */
export const MASK = '******';

/** Where a command, or a line of output, holds credentials of well-known shapes. The spans are in order and apart. */
export function findCredentials(text: string): Span[] {
  const source = { text, quotes: quotesAround(text) };
  const found = [...namedCredentials(source), ...programCredentials(source), ...shapedCredentials(text)];
  const merged: Span[] = [];
  for (const { start, end } of found.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (start < end) merged.push({ start, end });
  }
  return merged;
}

export function withMasks(text: string, credentials: readonly Span[]): string {
  let masked = '';
  let position = 0;
  for (const { start, end } of credentials) {
    masked += text.slice(position, start) + MASK;
    position = end;
  }
  return masked + text.slice(position);
}

/** Takes linear time on any text, and changes nothing the second time. */
export const maskCredentials = (text: string): string => withMasks(text, findCredentials(text));
