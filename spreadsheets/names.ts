import { fullNameOf, nameOf, type ResourceName } from '@contract/endpoints';
import { type Row, valueText } from '@contract/api/json';
import { foldName } from '@contract/text/names';
import { CellProblem } from './problems';

const qualified = (name: Row[string], qualifier: Row[string]): string => `${valueText(name)}(${valueText(qualifier)})`;

/** The ways that people write a related record. The first is unique, and is what an export writes. */
const NAMES: Partial<Record<ResourceName, (row: Row) => Row[string][]>> = {
  users: ({ name, username, email }) => [qualified(name, username), username, name, email],
  assets: ({ hostname, ip }) => [hostname, qualified(hostname, ip), ip],
  labels: ({ name, value }) => [`${valueText(name)}:${valueText(value)}`],
  systemUsers: ({ name, username }) => [name, qualified(name, username), qualified(name, username || '*'), username],
  nodes({ full_value: path, value }) {
    const belowRoot = valueText(path).replace(/^\/[^/]*/, '');
    return [path, valueText(path).slice(1), belowRoot, belowRoot.slice(1), value];
  },
};

function namesOf(resource: ResourceName, row: Row): string[] {
  return NAMES[resource]?.(row).map(valueText) ?? [nameOf(resource, row)];
}

export const cellName = (resource: ResourceName, row: Row): string => namesOf(resource, row)[0] ?? '';

/** Spaces around the parts of a path, a label or `Name(username)` count no more than case does. */
export function foldCell(text: string): string {
  const parts = foldName(text)
    .split(/([/:(])/)
    .map((part) => part.trim());
  return parts.join('').replace(/(?<=.)\/$/, '');
}

const MOST_NAMED = 4;

/** Names each of the records that a text could mean. */
export function ambiguity(resource: ResourceName, value: string, rows: readonly Row[]): CellProblem {
  const names = rows.slice(0, MOST_NAMED).map((row) => fullNameOf(resource, row));
  const told = names.map((name, index) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${valueText(rows[index]?.id)})`,
  );
  return new CellProblem('ambiguous', { value, matches: told.join('; ') + (rows.length > MOST_NAMED ? '; …' : '') });
}

export function addTo<Item>(groups: Map<string, Item[]>, key: string, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** Finds records by id or by any of their names. */
export class NameIndex {
  readonly rows = new Map<string, Row>();
  private readonly byMainName = new Map<string, Row[]>();
  private readonly byOtherName = new Map<string, Row[]>();

  constructor(readonly resource: ResourceName) {}

  add(row: Row): void {
    const id = valueText(row.id);
    if (this.rows.has(id)) return;
    this.rows.set(id, row);
    const [main = '', ...others] = namesOf(this.resource, row).map(foldCell);
    addTo(this.byMainName, main, row);
    for (const name of new Set(others)) {
      if (name) addTo(this.byOtherName, name, row);
    }
  }

  /** Every record that fits the text equally well. */
  find(text: string): Row[] {
    const folded = foldCell(text);
    const named = this.byMainName.get(folded) ?? [];
    const exact = named.filter((row) => cellName(this.resource, row) === text);
    if (named.length > 0) return exact.length > 0 ? exact : named;
    const identified = this.rows.get(folded);
    return identified ? [identified] : (this.byOtherName.get(folded) ?? []);
  }

  /** An id that is not known stands for itself. */
  nameOf(id: string): string {
    const row = this.rows.get(id);
    return row ? cellName(this.resource, row) : id;
  }
}
