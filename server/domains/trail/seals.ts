import { hash } from 'node:crypto';
import type { Vault } from '../../storage/vault';
import type { Entry, NewEntry } from './entries';

/** 132 bits. What is cut off also keeps anybody from extending a keyed hash. */
const LENGTH = 22;

/** The last entry of a kind. */
export type Tip = Pick<Entry, 'id' | 'dated' | 'link'>;

export const NO_TIP: Tip = { id: 0, dated: 0, link: '' };

export const hashKeyOf = (vault: Vault): string => vault.derive('trail hashes').toString('base64url');

type Content = Pick<Entry, 'subject' | 'place' | 'data'>;

/**
 * The trail's hashes. They are keyed, so whoever changes a row cannot work out new ones, and the first that fails names
 * that very row. A checkpoint's signature alone would only tell that something before it is wrong.
 */
export class Seals {
  private readonly layouts = new WeakMap<readonly string[], string>();

  constructor(private readonly key: string) {}

  /** `values` is the JSON array of the row's `columns`. Their names count, or two could be swapped by renaming them. */
  ofRow({ place, data }: Content, columns: readonly string[], values: string): string {
    let layout = this.layouts.get(columns);
    if (!layout) this.layouts.set(columns, (layout = this.seal(`columns\n${columns.join()}`)));
    return this.seal(`row\n${layout}\n${place}\n${data.length}\n${data}${values}`);
  }

  /** For an entry that holds all that it says: a note, or a recording's hash. */
  ofData({ subject, place, data }: Content): string {
    return this.seal(`data\n${JSON.stringify([subject, place, data])}`);
  }

  link(before: Pick<Tip, 'id' | 'link'>, id: number, time: number, entry: NewEntry): string {
    const { kind, action, width, dated, digest } = entry;
    return this.seal(
      `link\n${before.id}\n${before.link}\n${id}\n${time}\n${kind}\n${action}\n${width}\n${dated}\n${digest}`,
    );
  }

  /** Tells an entry that cleaning has emptied from one that somebody else has. */
  ofCleaned({ link, subject }: Pick<Entry, 'link' | 'subject'>): string {
    return this.seal(`cleaned\n${link}\n${subject}`);
  }

  /** Tells a chain whose start cleaning has dropped from one whose start somebody else has. */
  ofStart({ link }: Pick<Entry, 'link'>): string {
    return this.seal(`start\n${link}`);
  }

  ofHead(text: string): string {
    return this.seal(`head\n${text}`);
  }

  private seal(text: string): string {
    return hash('sha256', this.key + text, 'base64url').slice(0, LENGTH);
  }
}
