import type { Vocabulary } from './ranking';

type Matcher = NonNullable<Vocabulary['matchPinyin']>;

/** Matching is slow, and a text that a query does not spell is not spelt by a longer one. So each key tries few texts. */
export function incrementalMatcher(match: Matcher): Matcher {
  const misses = new Map<string, string[]>();
  return (text, query) => {
    const missed = misses.get(text) ?? [];
    if (missed.some((earlier) => query.startsWith(earlier))) return false;
    const span = match(text, query);
    if (!span) misses.set(text, [...missed, query]);
    return span;
  };
}
