import { foldName } from '@contract/text/names';
import type { Command } from '@kit/commands/commandRegistry';
import type { Step } from './steps';

/** One line of the palette. */
export interface Entry extends Command {
  /** What Tab leads to. */
  next?: Step;
}

export interface Group {
  title: string;
  entries: readonly Entry[];
}

export interface Vocabulary {
  /** A text of the interface in the other language. */
  translationsOf?: (text: string) => readonly string[];
  /** The first and last character that a query spells in pinyin, in full or by initials. */
  matchPinyin?: (text: string, query: string) => [number, number] | false;
  /** From 0 to below 1: how recently and how often a command was used. */
  habitOf?: (id: string) => number;
}

const EXACT = 8;

const MOST_REMEMBERED = 20_000;
const folded = new Map<string, string>();

/** Each key ranks the same texts again, and folding Chinese is slow. */
function fold(text: string): string {
  let known = folded.get(text);
  if (known === undefined) {
    if (folded.size >= MOST_REMEMBERED) folded.clear();
    known = foldName(text);
    folded.set(text, known);
  }
  return known;
}

/**
 * 0 is no match. Every word of the query has to occur; closer and shorter matches rank higher. Each key ranks
 * thousands of texts, so what depends on the query alone is worked out once.
 */
function scorerFor(query: string, { matchPinyin }: Vocabulary): (text: string) => number {
  const needle = foldName(query.trim());
  const words = needle.split(/\s+/);
  const maySpell = /[a-z]/.test(needle);
  const literal = (haystack: string): number => {
    if (haystack.startsWith(needle)) return haystack === needle ? EXACT : 3;
    const holdsWords = words.every((word) => haystack.includes(word));
    if (!holdsWords && !haystack.startsWith(needle.charAt(0))) return 0;
    const parts = haystack.split(/[\s:：-]+/);
    if (words.every((word) => parts.some((part) => part.startsWith(word)))) return 2;
    if (needle.length > 1 && parts.map((part) => part[0]).join('') === needle) return 1.5;
    return holdsWords ? 1 : 0;
  };
  const spelt = (haystack: string): number => {
    const span = maySpell && /\p{Script=Han}/u.test(haystack) && matchPinyin?.(haystack, needle);
    if (!span) return 0;
    return span[0] > 0 ? 0.5 : span[1] === haystack.length - 1 ? 2.9 : 1.9;
  };
  return (text) => {
    const haystack = fold(text);
    const closeness = literal(haystack) || spelt(haystack);
    return closeness && closeness + 0.5 / (haystack.length + 1);
  };
}

const knownAliases = new WeakMap<object, { texts: readonly string[]; translationsOf: Vocabulary['translationsOf'] }>();

/** Aliases are texts in both languages, so they are worked out again once the other language has loaded. */
function aliasesOf({ aliases }: Entry, { translationsOf }: Vocabulary): readonly string[] {
  if (!aliases) return [];
  const known = knownAliases.get(aliases);
  if (known && known.translationsOf === translationsOf) return known.texts;
  const texts = [...new Set(aliases())];
  knownAliases.set(aliases, { texts, translationsOf });
  return texts;
}

/**
 * Without a query the groups keep their order. With one, the best match comes first, and the earlier group wins a tie.
 * Habit lifts an entry past slightly better matches, but never past a title that is typed in full.
 */
export function rank(groups: readonly Group[], query: string, vocabulary: Vocabulary = {}): Group[] {
  const scoreText = scorerFor(query, vocabulary);
  const scoreOf = (entry: Entry): number => {
    const { id, title, blocked } = entry;
    if (!query.trim()) return blocked ? 0.1 : 1;
    let best = scoreText(title);
    for (const others of [aliasesOf(entry, vocabulary), vocabulary.translationsOf?.(title) ?? []])
      for (const text of others) best = Math.max(best, scoreText(text) * 0.99);
    if (best === 0 || blocked) return best / 100;
    return best > EXACT - 1 ? best : best + 1.5 * (vocabulary.habitOf?.(id) ?? 0);
  };
  return [...new Set(groups.map(({ title }) => title))]
    .map((title) => ({
      title,
      scored: groups
        .flatMap((group) => (group.title === title ? group.entries : []))
        .map((entry) => ({ entry, score: entry.keysOnly ? 0 : scoreOf(entry) }))
        .filter((each) => each.score > 0)
        .sort((left, right) => right.score - left.score),
    }))
    .filter(({ scored }) => scored.length > 0)
    .sort((left, right) => (right.scored[0]?.score ?? 0) - (left.scored[0]?.score ?? 0))
    .map(({ title, scored }) => ({ title, entries: scored.map(({ entry }) => entry) }));
}
