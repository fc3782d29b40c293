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

function pinyinCloseness(text: string, query: string, { matchPinyin }: Vocabulary): number {
  if (!/\p{Script=Han}/u.test(text) || !/[a-z]/.test(query)) return 0;
  const span = matchPinyin?.(text, query);
  if (!span) return 0;
  return span[0] > 0 ? 0.5 : span[1] === text.length - 1 ? 2.9 : 1.9;
}

/** 0 is no match. Every word of the query has to occur; closer and shorter matches rank higher. */
export function score(text: string, query: string, vocabulary: Vocabulary = {}): number {
  const [haystack, needle] = [text.toLowerCase(), query.trim().toLowerCase()];
  const words = needle.split(/\s+/);
  const parts = haystack.split(/[\s:：-]+/);
  const literal = (): number => {
    if (haystack === needle) return EXACT;
    if (haystack.startsWith(needle)) return 3;
    if (words.every((word) => parts.some((part) => part.startsWith(word)))) return 2;
    if (needle.length > 1 && parts.map((part) => part[0]).join('') === needle) return 1.5;
    return words.every((word) => haystack.includes(word)) ? 1 : 0;
  };
  const closeness = literal() || pinyinCloseness(haystack, needle, vocabulary);
  return closeness && closeness + 0.5 / (haystack.length + 1);
}

/**
 * Without a query the groups keep their order. With one, the best match comes first, and the earlier group wins a tie.
 * Habit lifts an entry past slightly better matches, but never past a title that is typed in full.
 */
export function rank(groups: readonly Group[], query: string, vocabulary: Vocabulary = {}): Group[] {
  const scoreOf = ({ id, title, aliases = [], blocked }: Entry): number => {
    if (!query.trim()) return blocked ? 0.1 : 1;
    const others = [...aliases, ...(vocabulary.translationsOf?.(title) ?? [])];
    const best = Math.max(
      score(title, query, vocabulary),
      ...others.map((text) => score(text, query, vocabulary) * 0.99),
    );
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
