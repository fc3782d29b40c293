import { randomInt } from 'node:crypto';

export const LONGEST_PASSWORD = 30;

/** None of these needs escaping in a URL's password or a quoted setting, where people tend to paste one. */
export const DEFAULT_SYMBOLS = '-_.~!*+=';

const LETTERS_AND_DIGITS = ['abcdefghijkmnopqrstuvwxyz', 'ABCDEFGHJKLMNPQRSTUVWXYZ', '23456789'];

/** Holds every kind of character, as hosts' password policies demand, and starts with a letter. */
export function drawPassword({
  length,
  symbol_set = DEFAULT_SYMBOLS,
}: {
  length: number;
  symbol_set?: string;
}): string {
  const kinds = [...LETTERS_AND_DIGITS, symbol_set].filter(Boolean);
  const alphabet = kinds.join('');
  for (;;) {
    const characters = Array.from({ length }, () => alphabet.charAt(randomInt(alphabet.length)));
    const hasEveryKind = kinds.every((kind) => characters.some((character) => kind.includes(character)));
    if (hasEveryKind && /[a-z]/i.test(characters[0] ?? '')) return characters.join('');
  }
}
