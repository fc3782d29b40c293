import { type AccessSnapshot, type Grant, lineageOf, type Person, type Target } from './snapshot';

export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

function indexBy<Item>(items: Iterable<Item>, keysOf: (item: Item) => Iterable<string>): Map<string, Item[]> {
  const index = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) addTo(index, key, item);
  }
  return index;
}

/** Never empty. */
export type Group<Item> = [Item, ...Item[]];

export function groupedBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Group<Item>[] {
  const groups = new Map<string, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return [...groups.values()] as Group<Item>[];
}

function lookUp<Item>(index: Map<string, Item[]>, keys: readonly string[]): Item[] {
  const found = new Set<Item>();
  for (const key of keys) {
    for (const item of index.get(key) ?? []) found.add(item);
  }
  return [...found];
}

const keysOfPerson = ({ id, groups }: Person): string[] => [id, ...groups];
const holderKeys = ({ users, groups }: Grant): string[] => [...users, ...groups];
const coverKeys = ({ targets, nodes }: Grant): string[] => [...targets, ...nodes];

/** Finds who and what a rule names, and the other way round, without trying every pair. It ignores dates and states. */
export class Coverage {
  private readonly grantsByHolder: Map<string, Grant[]>;
  private readonly grantsByCover: Map<string, Grant[]>;
  /** The largest two, which some callers never need. */
  private people?: Map<string, Person[]>;
  private targets?: Map<string, Target[]>;
  /** By a node's key, those at or above it that a rule names. */
  private readonly namedAbove = new Map<string, string[]>();

  constructor(private readonly snapshot: Pick<AccessSnapshot, 'people' | 'targets' | 'grants'>) {
    this.grantsByHolder = indexBy(snapshot.grants, holderKeys);
    this.grantsByCover = indexBy(snapshot.grants, coverKeys);
  }

  peopleOf(grant: Grant): Person[] {
    this.people ??= indexBy(this.snapshot.people, keysOfPerson);
    return lookUp(this.people, holderKeys(grant));
  }

  /** The rule has to be one of the snapshot's. */
  targetsOf(grant: Grant): Target[] {
    this.targets ??= indexBy(this.snapshot.targets, (target) => this.keysOf(target));
    return lookUp(this.targets, coverKeys(grant));
  }

  grantsHeldBy(person: Person): Grant[] {
    return lookUp(this.grantsByHolder, keysOfPerson(person));
  }

  grantsCovering(target: Target): Grant[] {
    return lookUp(this.grantsByCover, this.keysOf(target));
  }

  /** Every target that some rule of the person's names, with those rules. */
  joinsOf(person: Person): Map<Target, Grant[]> {
    const joins = new Map<Target, Grant[]>();
    for (const grant of this.grantsHeldBy(person)) {
      for (const target of this.targetsOf(grant)) addTo(joins, target, grant);
    }
    return joins;
  }

  /** Those under which some rule names the target. */
  private keysOf({ id, nodes }: Target): string[] {
    const keys = this.grantsByCover.has(id) ? [id] : [];
    for (const key of nodes) {
      const named = this.namedAbove.get(key) ?? lineageOf(key).filter((above) => this.grantsByCover.has(above));
      this.namedAbove.set(key, named);
      keys.push(...named);
    }
    return keys;
  }
}
