import { foldName } from '@contract/text/names';

/** The least that a line is read in: a word, a Chinese character, a mark, or whatever stands in quotes. */
export interface Atom {
  start: number;
  end: number;
  /** Without its quotes. */
  text: string;
  /** As words of the interface are compared. Empty for marks, and for quoted text, which is always a name. */
  key: string;
  kind: 'word' | 'han' | 'mark' | 'quoted';
}

/** Some atoms in a row. `to` is the first that is left out. */
export interface Run {
  from: number;
  to: number;
}

const QUOTED = /["“「]([^"”」]*)["”」]?|(?<!\S)['‘]([^'’]*)['’]?/u;
/** The `since` of `since:7d`, which the colons of an address or a time do not have before them. */
const KEY = /[a-z]+(?=:)/u;
const MARK = /[@,;:?!、。]|['’]s(?!\S)|\.(?!\S)/u;
const WORD = /(?:(?!['’]s(?!\S)|\.(?!\S)|:(?![!-~]))[^\s\p{Script=Han}@,;?!、。"“「])+/u;
const ATOM = new RegExp(`${QUOTED.source}|(\\p{Script=Han})|(${MARK.source})|${KEY.source}|${WORD.source}`, 'giu');

/** Case, spaces and marks mean nothing in the name of a page or an action. */
export const wordKey = (text: string): string => foldName(text).replace(/[^\p{L}\p{N}]/gu, '');

/** The same for a record, whose marks do count. */
export const nameKey = (text: string): string => foldName(text).replace(/\s+/g, ' ').trim();

export class Line {
  /** Full-width letters, digits, marks and spaces have become plain ones. */
  readonly text: string;
  readonly atoms: readonly Atom[];

  constructor(typed: string) {
    this.text = typed.normalize('NFKC');
    this.atoms = [...this.text.matchAll(ATOM)].map(({ 0: whole, 1: double, 2: single, 3: han, 4: mark, index }) => {
      const quoted = double ?? single;
      const kind = quoted !== undefined ? 'quoted' : han ? 'han' : mark ? 'mark' : 'word';
      const key = kind === 'word' || kind === 'han' ? wordKey(whole) : '';
      return { start: index, end: index + whole.length, text: quoted ?? whole, key, kind };
    });
  }

  textOf({ from, to }: Run): string {
    const first = this.atoms[from];
    return to === from + 1 ? (first?.text ?? '') : this.text.slice(first?.start, this.atoms[to - 1]?.end);
  }

  /** Whether the atom touches the one before it. */
  isJoined(index: number): boolean {
    return index > 0 && this.atoms[index]?.start === this.atoms[index - 1]?.end;
  }

  /** Whether it only goes on with the Chinese before it, so that nothing shows whether a word starts there. */
  isWithinHan(index: number): boolean {
    return this.isJoined(index) && this.atoms[index]?.kind === 'han' && this.atoms[index - 1]?.kind === 'han';
  }

  /** The runs of plain words that start at an atom, each with its key. */
  phrasesAt(from: number, longest: number): (Run & { key: string })[] {
    const phrases = [];
    let key = '';
    for (const [offset, atom] of this.atoms.slice(from, from + longest).entries()) {
      if (!atom.key) break;
      key += atom.key;
      phrases.push({ from, to: from + offset + 1, key });
    }
    return phrases;
  }

  /** With other texts in place of some runs, and ready for the next word. */
  rewritten(changes: readonly (Run & { text: string })[]): string {
    let text = this.text;
    for (const change of changes.toSorted((left, right) => right.from - left.from)) {
      const before = text.slice(0, this.atoms[change.from]?.start);
      const after = text.slice(this.atoms[change.to - 1]?.end);
      const gapAt = (neighbour: string): string => (wordKey(neighbour) ? ' ' : '');
      text = before + gapAt(before.slice(-1)) + change.text + gapAt(after.charAt(0)) + after;
    }
    return `${text.trim()} `;
  }
}
