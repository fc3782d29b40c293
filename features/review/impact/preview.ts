import { type Effect, impactOf } from '@contract/access/impact';
import type { AccessSnapshot } from '@contract/access/snapshot';
import { sortedByName, sortKey } from '@contract/text/names';
import type { Write } from '@kit/consequences/writes';
import { type Listing, listingOf } from '../worker/listing';
import { personName } from '../parts/named';
import { FIRST_NAMES } from './excerpt';
import { type Move, movesBetween, snapshotAfter } from './snapshotAfter';

/** The first of some names, and how to ask for the rest. A record that is still being typed has an empty one. */
export interface NamesRow {
  list: number;
  count: number;
  first: string[];
}

export interface EffectRow extends Omit<Effect, 'people' | 'targets'> {
  people: NamesRow;
  targets: NamesRow;
}

export interface MoveRow extends Omit<Move, 'names'> {
  names: NamesRow;
}

/** Who gains and loses what by some writes. A grant of the root node names every host, so names leave on demand. */
export class Preview {
  readonly effects: Listing<EffectRow>;
  readonly moves: Listing<MoveRow>;
  readonly hasLoss: boolean;
  private readonly nameLists: string[][] = [];
  private readonly sortKeys = new Map<string, string>();

  constructor(before: AccessSnapshot, writes: readonly Write[]) {
    const after = snapshotAfter(before, writes);
    const effects = impactOf(before, after);
    this.hasLoss = effects.some(({ direction }) => direction === 'loss');
    this.effects = listingOf(effects, {
      rowOf: ({ people, targets, ...rest }) => ({
        ...rest,
        people: this.keep(people.map((person) => (person.username ? personName(person) : ''))),
        targets: this.keep(targets.map(({ name }) => name)),
      }),
    });
    this.moves = listingOf(movesBetween(before, after), {
      rowOf: (move) => ({ ...move, names: this.keep(move.names) }),
    });
  }

  names(list: number, offset: number, limit: number): string[] {
    return sortedByName(this.nameLists[list] ?? [], String).slice(offset, offset + limit);
  }

  private keep(names: string[]): NamesRow {
    return { list: this.nameLists.push(names) - 1, count: names.length, first: this.firstOf(names) };
  }

  /** Many effects name the same hosts, and sorting all of them for each would take seconds. */
  private firstOf(names: readonly string[]): string[] {
    const first: { name: string; key: string }[] = [];
    for (const name of names) {
      const key = this.sortKeys.get(name) ?? sortKey(name);
      this.sortKeys.set(name, key);
      const last = first[FIRST_NAMES - 1];
      if (last && last.key <= key) continue;
      first.splice(first.findLastIndex((other) => other.key <= key) + 1, 0, { name, key });
      first.splice(FIRST_NAMES);
    }
    return first.map(({ name }) => name);
  }
}
