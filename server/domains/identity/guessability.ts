import type * as Core from '@zxcvbn-ts/core';
import type * as Common from '@zxcvbn-ts/language-common';

export type Weakness = 'common' | 'personal' | 'repeated' | 'keyboard' | 'date' | 'short';

/** The estimate blocks the server, and its time grows faster than the length. */
const MOST_CHARACTERS_READ = 64;

/** Guesses, as powers of ten. The library calls the usual bar "safely unguessable". */
const BAR = { least: 6, usual: 8, forPatterns: 10 };

/** With fewer characters outside any pattern, as in `Summer2026!!`, a password is what guessers' lists are made of. */
const FEWEST_FREE_CHARACTERS = 4;

const WEAKNESSES: Record<string, Weakness> = {
  dictionary: 'common',
  wordSequence: 'common',
  repeat: 'repeated',
  sequence: 'keyboard',
  spatial: 'keyboard',
  date: 'date',
  regex: 'date',
};

let estimator: Core.ZxcvbnFactory | undefined;

/** Its dictionary is large, and most starts never need it. A transaction cannot await `import()`. */
function loadEstimator(): Core.ZxcvbnFactory {
  /* eslint-disable @typescript-eslint/no-require-imports */
  const { ZxcvbnFactory } = require('@zxcvbn-ts/core') as typeof Core;
  const { dictionary, adjacencyGraphs } = require('@zxcvbn-ts/language-common') as typeof Common;
  /* eslint-enable @typescript-eslint/no-require-imports */
  return new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs, maxLength: MOST_CHARACTERS_READ });
}

/**
 * What makes the password easy to guess, if it is. `names` are what a guesser knows about its owner. The bar follows
 * the minimum length, so that a random password of that length can pass.
 */
export function weaknessOf(password: string, names: readonly string[], minimumLength: number): Weakness | undefined {
  estimator ??= loadEstimator();
  const words = names.flatMap((name) => {
    const parts = name.split(/[^\p{L}\p{N}]+/u);
    return [name, parts.join(''), ...parts.filter((part) => part.length > 2)];
  });
  const { guessesLog10, sequence } = estimator.check(password, words);
  const free = sequence.flatMap(({ pattern, token }) => (pattern === 'bruteforce' ? [token] : [])).join('');
  const usual = Math.min(BAR.usual, Math.max(BAR.least, minimumLength - 2));
  if (guessesLog10 >= (free.length < FEWEST_FREE_CHARACTERS ? BAR.forPatterns : usual)) return undefined;
  const [longest] = sequence
    .filter(({ pattern }) => pattern in WEAKNESSES)
    .sort((left, right) => right.token.length - left.token.length);
  if (longest?.dictionaryName === 'userInputs') return 'personal';
  return WEAKNESSES[longest?.pattern ?? ''] ?? 'short';
}
