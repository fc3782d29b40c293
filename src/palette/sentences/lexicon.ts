import type { Vocabulary } from '../ranking';
import { isOneTypoApart, mayBeTypo } from '../typos';
import { type Line, type Run, wordKey } from './atoms';
import type { Verb } from './grammar';

/**
 * How some words name a verb. `whole` is a name, also in pinyin, `lead` its first words, and `guess` the start of a
 * word, or a name with a typo.
 */
export type Fit = 'whole' | 'lead' | 'guess';

export interface Mention<Each> {
  verb: Each;
  /** Two where other words stand in the middle of the name, as in `reset dev1 mfa`. */
  runs: readonly Run[];
  /** The name that was meant. */
  name: string;
}

interface Meaning<Each> {
  verb: Each;
  name: string;
}

type Index<Each> = Map<string, Meaning<Each>[]>;

const LONGEST_NAME = 12;
const SHORTEST_START = 3;
const MAY_BE_PINYIN = /^[a-z]{2,30}$/;
const HAN_AND_TAIL = /^(\p{Script=Han}+)([a-z]*)$/u;

function add<Each>(index: Index<Each>, key: string, meaning: Meaning<Each>): void {
  const known = index.get(key) ?? [];
  if (key && !known.some(({ verb }) => verb === meaning.verb)) index.set(key, [...known, meaning]);
}

/** The names of the verbs, and where a line holds them. */
export class Lexicon<Each extends Verb> {
  private readonly wholes: Index<Each> = new Map();
  private readonly leads: Index<Each> = new Map();
  /** Of both, the shortest first. */
  private readonly keys: string[];
  private readonly chinese: { key: string; han: string; tail: string }[] = [];
  /** Each key reads the same words again. */
  private readonly known = new Map<string, Meaning<Each>[]>();

  constructor(
    readonly verbs: readonly Each[],
    fillers: ReadonlySet<string>,
    private readonly matchPinyin: Vocabulary['matchPinyin'],
  ) {
    for (const verb of verbs) {
      for (const name of verb.names) {
        const words = name.split(/\s+|(?<=\p{Script=Han}{2})(?=\p{Script=Han})/u).map(wordKey);
        const plain = name.split(/\s+/).map(wordKey);
        add(this.wholes, words.join(''), { verb, name });
        add(this.wholes, plain.filter((word) => !fillers.has(word)).join(''), { verb, name });
        for (let count = 1; count < words.length; count += 1)
          add(this.leads, words.slice(0, count).join(''), { verb, name });
      }
    }
    this.keys = [...new Set([...this.wholes.keys(), ...this.leads.keys()])].sort(
      (left, right) => left.length - right.length,
    );
    for (const key of this.keys) {
      const [, han, tail = ''] = HAN_AND_TAIL.exec(key) ?? [];
      if (han) this.chinese.push({ key, han, tail });
    }
  }

  private spelt(typed: string, index: Index<Each>): Meaning<Each>[] {
    const { matchPinyin } = this;
    if (!matchPinyin || !MAY_BE_PINYIN.test(typed)) return [];
    return this.chinese
      .filter(({ key, tail }) => index.has(key) && typed.endsWith(tail))
      .filter(({ han, tail }) => {
        const span = matchPinyin(han, typed.slice(0, typed.length - tail.length));
        return span && span[0] === 0 && span[1] === han.length - 1;
      })
      .flatMap(({ key }) => index.get(key) ?? []);
  }

  private guessed(typed: string): Meaning<Each>[] {
    const forgives = mayBeTypo(typed);
    const mayStart = typed.length >= SHORTEST_START;
    return this.keys
      .filter((key) => (mayStart && key.startsWith(typed)) || (forgives && isOneTypoApart(typed, key)))
      .flatMap((key) => this.wholes.get(key) ?? this.leads.get(key) ?? []);
  }

  private meaningsOf(typed: string, fit: Fit): Meaning<Each>[] {
    let meanings = this.known.get(`${fit} ${typed}`);
    if (!meanings) {
      const index = fit === 'whole' ? this.wholes : this.leads;
      const all = fit === 'guess' ? this.guessed(typed) : (index.get(typed) ?? this.spelt(typed, index));
      meanings = all
        .filter(({ verb }) => fit === 'whole' || verb.reach !== 'page')
        .filter(({ verb }, place, kept) => kept.findIndex((each) => each.verb === verb) === place);
      this.known.set(`${fit} ${typed}`, meanings);
    }
    return meanings;
  }

  mentionsIn(line: Line, fit: Fit): Mention<Each>[] {
    const phrases = line.atoms.flatMap((_, from) => line.phrasesAt(from, LONGEST_NAME));
    const joined = phrases.flatMap((run) =>
      this.meaningsOf(run.key, fit).map((meaning) => ({ ...meaning, runs: [run] })),
    );
    if (fit !== 'whole') return joined;
    const parted = phrases
      .filter(({ key }) => this.leads.has(key))
      .flatMap((first) =>
        phrases
          .filter(({ from, to }) => from > first.to || to <= first.from)
          .flatMap((rest) =>
            (this.wholes.get(first.key + rest.key) ?? []).map((meaning) => ({ ...meaning, runs: [first, rest] })),
          ),
      );
    return [...joined, ...parted];
  }
}
