import { type AccessSnapshot, type Grant, lineageOf, type Person, type Target } from './snapshot';

function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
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

const lookUp = <Item>(index: Map<string, Item[]>, keys: readonly string[]): Item[] => [
  ...new Set(keys.flatMap((key) => index.get(key) ?? [])),
];

const keysOfPerson = ({ id, groups }: Person): string[] => [id, ...groups];
const keysOfTarget = ({ id, nodes }: Target): string[] => [id, ...nodes.flatMap(lineageOf)];
const holderKeys = ({ users, groups }: Grant): string[] => [...users, ...groups];
const coverKeys = ({ targets, nodes }: Grant): string[] => [...targets, ...nodes];

/** Finds who and what a rule names, and the other way round, without trying every pair. It ignores dates and states. */
export class Coverage {
  private readonly people: Map<string, Person[]>;
  private readonly targets: Map<string, Target[]>;
  private readonly grantsByHolder: Map<string, Grant[]>;
  private readonly grantsByCover: Map<string, Grant[]>;

  constructor({ people, targets, grants }: Pick<AccessSnapshot, 'people' | 'targets' | 'grants'>) {
    this.people = indexBy(people, keysOfPerson);
    this.targets = indexBy(targets, keysOfTarget);
    this.grantsByHolder = indexBy(grants, holderKeys);
    this.grantsByCover = indexBy(grants, coverKeys);
  }

  peopleOf(grant: Grant): Person[] {
    return lookUp(this.people, holderKeys(grant));
  }

  targetsOf(grant: Grant): Target[] {
    return lookUp(this.targets, coverKeys(grant));
  }

  grantsHeldBy(person: Person): Grant[] {
    return lookUp(this.grantsByHolder, keysOfPerson(person));
  }

  grantsCovering(target: Target): Grant[] {
    return lookUp(this.grantsByCover, keysOfTarget(target));
  }

  /** Every target that some rule of the person's names, with those rules. */
  joinsOf(person: Person): Map<Target, Grant[]> {
    const joins = new Map<Target, Grant[]>();
    for (const grant of this.grantsHeldBy(person)) {
      for (const target of this.targetsOf(grant)) addTo(joins, target, grant);
    }
    return joins;
  }
}
