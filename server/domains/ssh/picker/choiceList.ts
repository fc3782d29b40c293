import { foldName } from '@contract/text/names';

export interface Entry {
  id: string;
  /** The first two are its names. */
  cells: readonly string[];
  /** The cells, folded, each with a line break after it. */
  searched: string;
}

const LONGEST_QUERY = 128;

/** Entries, a search in them, and a cursor. */
export class ChoiceList {
  query = '';
  cursor = 0;
  /** Worked out when it is needed, and not for each character of a paste. */
  private found?: readonly Entry[];

  constructor(readonly entries: readonly Entry[]) {}

  /** Those that hold every word. One whose name is the whole query comes first, so `web-1` does not pick `db-web-1`. */
  get matches(): readonly Entry[] {
    if (this.found) return this.found;
    const query = foldName(this.query.trim());
    const words = query.split(/\s+/);
    const whole = `${query}\n`;
    const named: Entry[] = [];
    const others: Entry[] = [];
    for (const entry of this.entries) {
      const { searched } = entry;
      if (!words.every((word) => searched.includes(word))) continue;
      const isNamed = searched.startsWith(whole) || searched.startsWith(whole, searched.indexOf('\n') + 1);
      (isNamed ? named : others).push(entry);
    }
    this.found = named.concat(others);
    return this.found;
  }

  search(query: string): void {
    this.query = [...query].slice(0, LONGEST_QUERY).join('');
    this.cursor = 0;
    this.found = undefined;
  }

  move(by: number): void {
    this.cursor = Math.max(0, Math.min(this.matches.length - 1, this.cursor + by));
  }
}
