import { namedCredentials } from './credentials/named';
import { programCredentials } from './credentials/programs';
import { privateKeys, shapedCredentials } from './credentials/shaped';
import { quotesAround, type Source, type Span, startsCommand } from './credentials/values';
import { MASK } from './mask';

export type { Span };

/** Whatever only looks like a credential must not hide a command from its auditor, so a mask ends where a shell would. */
function withoutCommands({ text, quotes }: Source, { start, end }: Span): Span {
  for (let index = start; index < end; index += text[index] === '\\' ? 2 : 1) {
    const quote = quotes[index] ? String.fromCharCode(quotes[index] ?? 0) : '';
    const runsAnother =
      (!quote && ';|&\n'.includes(text.charAt(index))) || (quote !== "'" && startsCommand(text, index));
    if (runsAnother) return { start, end: index };
  }
  return { start, end };
}

/** Where a command, or a line of output, holds credentials of well-known shapes. The spans are in order and apart. */
export function findCredentials(text: string, kind: 'command' | 'output'): Span[] {
  const source = { text, quotes: quotesAround(text) };
  const values = [...namedCredentials(source), ...programCredentials(source), ...shapedCredentials(text)];
  const found = [
    ...(kind === 'command' ? values.map((span) => withoutCommands(source, span)) : values),
    ...privateKeys(text),
  ];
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
export const maskCredentials = (text: string): string => withMasks(text, findCredentials(text, 'command'));
