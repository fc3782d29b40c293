// What the index holds of a text. Runs of three characters alone would not do: in a log full of numbers every block
// has nearly all runs of three digits, and a search for a card number would have to read them all.

const SHORT_RUN = 3;
const LONG_RUN = 6;

/** Of each so many long runs in a row, only that with the lowest hash is kept. A text and its part agree on those. */
const WINDOW = 3;

/** Runs share terms, which keeps the index small and its text out of it. A false candidate is only read in vain. */
const TERM_BITS = 19;

const seen = new Uint8Array(2 ** TERM_BITS);

const mix = (hash: number, code: number): number => Math.imul(hash ^ (hash >>> 15) ^ code, 0x9e3779b1);

/** The terms of a part of a folded text are among those of the whole. Two characters have one only beyond ASCII. */
export function termsOf(folded: string): number[] {
  const terms: number[] = [];
  const add = (hash: number): void => {
    const term = mix(hash, 0) >>> (32 - TERM_BITS);
    if (!seen[term]) terms.push(term);
    seen[term] = 1;
  };
  const latest = new Int32Array(WINDOW);
  for (let start = 0; start < folded.length; start += 1) {
    let hash = 1;
    let allBits = 0;
    const longest = Math.min(LONG_RUN, folded.length - start);
    for (let length = 1; length <= longest; length += 1) {
      const code = folded.charCodeAt(start + length - 1);
      hash = mix(hash, code);
      allBits |= code;
      if (allBits > 0x7f ? length < SHORT_RUN : length === SHORT_RUN) add(hash);
    }
    if (longest < LONG_RUN) continue;
    latest[start % WINDOW] = hash;
    if (start < WINDOW - 1) continue;
    for (let index = 0; index < WINDOW; index += 1) hash = Math.min(hash, latest[index] ?? hash);
    add(hash);
  }
  for (const term of terms) seen[term] = 0;
  return terms;
}

const DIGITS = Buffer.from('0123456789abcdefghijklmnopqrstuv');
const WORD_LENGTH = Math.ceil(TERM_BITS / 5);

/** As the words of a text for the index, or of a query that asks for all of them. */
export function asWords(terms: readonly number[]): string {
  const words = Buffer.alloc(terms.length * (WORD_LENGTH + 1), ' ');
  terms.forEach((term, index) => {
    for (let digit = 0; digit < WORD_LENGTH; digit += 1)
      words[index * (WORD_LENGTH + 1) + digit] = DIGITS[(term >>> (5 * digit)) & 31] ?? 0;
  });
  return words.toString('latin1');
}
