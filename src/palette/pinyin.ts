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

/**
 * A text can be spelt only from a character that the query's first letter spells. The interface has far fewer
 * characters than texts, so asking about those first spares the first key most of its work.
 */
export function byFirstLetter(match: Matcher): Matcher {
  const known = new Map<string, Map<string, boolean>>();
  return (text, query) => {
    const letter = query.charAt(0);
    const starts = known.get(letter) ?? new Map<string, boolean>();
    known.set(letter, starts);
    for (const character of text) {
      if (!starts.has(character)) starts.set(character, match(character, letter) !== false);
      if (starts.get(character)) return match(text, query);
    }
    return false;
  };
}
