import type * as Core from '@zxcvbn-ts/core';
import type * as Common from '@zxcvbn-ts/language-common';

export type Weakness = 'common' | 'personal' | 'repeated' | 'keyboard' | 'date' | 'short';

/** The estimate blocks the server, and its time grows faster than the length. */
const MOST_CHARACTERS_READ = 64;

/** Guesses, as powers of ten. The most is what the library rates best. */
const BAR = { least: 6, most: 10 };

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
  if (guessesLog10 >= Math.min(BAR.most, Math.max(BAR.least, minimumLength - 2))) return undefined;
  const [longest] = sequence
    .filter(({ pattern }) => pattern in WEAKNESSES)
    .sort((left, right) => right.token.length - left.token.length);
  if (longest?.dictionaryName === 'userInputs') return 'personal';
  return WEAKNESSES[longest?.pattern ?? ''] ?? 'short';
}
