import { foldName } from '@contract/text/names';
import type { Command } from '@kit/commands/commandRegistry';
import type { Choice } from './sentences/reading';
import type { Step } from './steps';
import { isOneTypoApart, mayBeTypo } from './typos';

/** One line of the palette. */
export interface Entry extends Command {
  /** What Tab leads to. */
  next?: Step;
  /** The records and times that a sentence was read to hold. */
  parts?: readonly { role?: string; text: string }[];
  /** It is a guess. Taking it runs nothing, and puts this in place of the text. */
  completion?: string;
  choice?: Choice;
}

export interface Group {
  title: string;
  entries: readonly Entry[];
}

export interface Vocabulary {
  /** A text of the interface in the other language. */
  translationsOf?: (text: string) => readonly string[];
  /** What people also call the command with this title, in both languages. */
  otherNamesOf?: (title: string) => readonly string[];
  /** The first and last character that a query spells in pinyin, in full or by initials. */
  matchPinyin?: (text: string, query: string) => [number, number] | false;
  /** From 0 to below 1: how recently and how often a command was used. */
  habitOf?: (id: string) => number;
}

const EXACT = 8;
/** From here on, each word of the query starts a word of the text. */
const CLOSE = 1.85;
/** A title that starts with the query still comes before another name that does. */
const OTHER_NAME_WEIGHT = 0.93;

const MOST_REMEMBERED = 20_000;

interface Folded {
  whole: string;
  parts: readonly string[];
  initials: string;
  isChinese: boolean;
}

const folded = new Map<string, Folded>();

/** Each key ranks the same texts again, and folding and splitting them is most of that work. */
function fold(text: string): Folded {
  let known = folded.get(text);
  if (known === undefined) {
    if (folded.size >= MOST_REMEMBERED) folded.clear();
    const whole = foldName(text);
    const parts = whole.split(/[\s:：-]+/);
    known = { whole, parts, initials: parts.map((part) => part[0]).join(''), isChinese: /\p{Script=Han}/u.test(whole) };
    folded.set(text, known);
  }
  return known;
}

/** Each word starts a part of its own, so that `deactivate de` is no close match for "Deactivate". */
function startParts(words: readonly string[], parts: readonly string[]): boolean {
  let left = parts;
  return words.every((word) => {
    const place = left.findIndex((part) => part.startsWith(word));
    left = left.toSpliced(place, 1);
    return place >= 0;
  });
}

/**
 * 0 is no match. Every word of the query has to occur; closer and shorter matches rank higher. Each key ranks
 * thousands of texts, so what depends on the query alone is worked out once.
 */
function scorerFor(query: string, { matchPinyin }: Vocabulary): (text: string) => number {
  const needle = foldName(query.trim());
  // The longest first, as a shorter one may start the same part.
  const words = needle.split(/\s+/).sort((left, right) => right.length - left.length);
  const maySpell = /[a-z]/.test(needle);
  const literal = ({ whole: haystack, parts, initials }: Folded): number => {
    if (haystack.startsWith(needle)) return haystack === needle ? EXACT : 3;
    const holdsWords = words.every((word) => haystack.includes(word));
    if (holdsWords && startParts(words, parts)) return 2;
    if (needle.length > 1 && initials === needle) return 1.5;
    return holdsWords ? 1 : 0;
  };
  const spelt = ({ whole: haystack, isChinese }: Folded): number => {
    const span = maySpell && isChinese && matchPinyin?.(haystack, needle);
    if (!span) return 0;
    return span[0] > 0 ? 0.5 : span[1] === haystack.length - 1 ? 2.9 : 1.9;
  };
  return (text) => {
    const known = fold(text);
    const closeness = literal(known) || spelt(known);
    return closeness && closeness + 0.5 / (known.whole.length + 1);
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

interface Scored {
  entry: Entry;
  score: number;
  isClose?: boolean;
}

/** `isClose` where the words of some entry start with those of the query. */
export type RankedGroup = Group & { isClose: boolean };

function ordered(groups: readonly Group[], scored: (entry: Entry) => Scored): RankedGroup[] {
  return [...new Set(groups.map(({ title }) => title))]
    .map((title) => ({
      title,
      lines: groups
        .flatMap((group) => (group.title === title ? group.entries : []))
        .map(scored)
        .filter((each) => each.score > 0)
        .sort((left, right) => right.score - left.score),
    }))
    .filter(({ lines }) => lines.length > 0)
    .sort((left, right) => (right.lines[0]?.score ?? 0) - (left.lines[0]?.score ?? 0))
    .map(({ title, lines }) => ({
      title,
      entries: lines.map(({ entry }) => entry),
      isClose: lines.some(({ isClose }) => isClose),
    }));
}

/**
 * Without a query the groups keep their order. With one, the best match comes first, and the earlier group wins a tie.
 * Habit lifts an entry past slightly better matches, but never past a title that is typed in full.
 */
export function rank(groups: readonly Group[], query: string, vocabulary: Vocabulary = {}): RankedGroup[] {
  const scoreText = scorerFor(query, vocabulary);
  // A first letter matches too much as it is.
  const mayBeOtherName = !/^[a-z]?$/i.test(query.trim());
  const closenessOf = (entry: Entry): number => {
    const { title } = entry;
    let best = scoreText(title);
    for (const others of [aliasesOf(entry, vocabulary), vocabulary.translationsOf?.(title) ?? []])
      for (const text of others) best = Math.max(best, scoreText(text) * 0.99);
    for (const name of mayBeOtherName ? (vocabulary.otherNamesOf?.(title) ?? []) : []) {
      const closeness = scoreText(name) * OTHER_NAME_WEIGHT;
      if (closeness >= CLOSE) best = Math.max(best, closeness);
    }
    return best;
  };
  const scored = (entry: Entry): Scored => {
    const { id, blocked, keysOnly } = entry;
    if (keysOnly || !query.trim()) return { entry, score: keysOnly ? 0 : blocked ? 0.1 : 1 };
    const closeness = closenessOf(entry);
    if (closeness === 0 || blocked) return { entry, score: closeness / 100 };
    const habit = closeness > EXACT - 1 ? 0 : 1.5 * (vocabulary.habitOf?.(id) ?? 0);
    return { entry, score: closeness + habit, isClose: closeness >= CLOSE };
  };
  return ordered(groups, scored);
}

/** The entries that the query would find but for one typo. A page opens as ever, and all else is only spelt out. */
export function nearMisses(groups: readonly Group[], query: string, vocabulary: Vocabulary = {}): Group[] {
  const words = foldName(query.trim()).split(/\s+/);
  const whole = words.join('');
  if (!words.some(mayBeTypo) || /\d/.test(whole)) return [];
  const namesOf = (entry: Entry): string[] => [
    entry.title,
    ...aliasesOf(entry, vocabulary),
    ...(vocabulary.translationsOf?.(entry.title) ?? []),
    ...(vocabulary.otherNamesOf?.(entry.title) ?? []),
  ];
  const nearness = (name: string): number => {
    const { parts } = fold(name);
    const joined = parts.join('');
    if (joined === whole || isOneTypoApart(whole, joined)) return 2;
    const [wrong = '', ...others] = words.filter((word) => !parts.some((part) => part.startsWith(word)));
    const isNear = others.length === 0 && wrong.length > 3 && parts.some((part) => isOneTypoApart(wrong, part));
    return isNear ? 1 / name.length : 0;
  };
  const scored = (entry: Entry): Scored => {
    const [own = 0, ...others] = entry.keysOnly ? [] : namesOf(entry).map(nearness);
    return { entry, score: Math.max(own, ...others.map((each) => each * 0.99)) / (entry.blocked ? 100 : 1) };
  };
  return ordered(groups, scored).map(({ title, entries }) => ({
    title,
    entries: entries.map((entry) => (entry.path ? entry : { ...entry, completion: entry.title })),
  }));
}
