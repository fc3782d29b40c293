// What is worked out once from a model's fields, for all of its records.
import { type Column, type Field, type Fields, isWritable, type Link } from '../fields/field';
import type { AnyRecord } from '../models/tables';

export type ReadMembers = (link: Link) => Map<string, string[]>;

/** A record that has many-to-many fields. Each model's own subclass has a getter for each of them. */
export class LinkedRecord {
  readonly #readMembers: ReadMembers;

  constructor(read: ReadMembers) {
    this.#readMembers = read;
  }

  static membersOf(record: LinkedRecord & AnyRecord, link: Link): string[] {
    return record.#readMembers(link).get(record.id) ?? [];
  }

  static emptyLike(record: LinkedRecord): LinkedRecord {
    return new (record.constructor as typeof LinkedRecord)(record.#readMembers);
  }
}

interface Layout {
  columns: [name: string, column: Column<unknown>][];
  links: [name: string, link: Link][];
  /** A new record, but for the fields that are `provided` with a value of their own. */
  blank: Record<string, unknown>;
  provided: [name: string, field: Field][];
  /** The fields that a body can set. */
  writable: [name: string, field: Field][];
  /** Absent where there is no many-to-many field. */
  Linked?: typeof LinkedRecord;
  /**
   * V8 turns an object into a slow dictionary when many keys are added one by one, unless another has the same keys in
   * the same order. These are such others, for records and for rows that are about to be written.
   */
  examples: object[];
}

const layouts = new WeakMap<Fields, Layout>();

function linkedClass(links: Layout['links']): typeof LinkedRecord {
  class Linked extends LinkedRecord {}
  for (const [name, link] of links) {
    Object.defineProperty(Linked.prototype, name, {
      get(this: LinkedRecord & AnyRecord): string[] {
        return LinkedRecord.membersOf(this, link);
      },
      set(this: AnyRecord, value: string[]): void {
        Object.defineProperty(this, name, { value, enumerable: true, writable: true });
      },
    });
  }
  return Linked;
}

function example(empty: object, names: readonly string[]): object {
  for (const name of names)
    Object.defineProperty(empty, name, { value: null, enumerable: true, writable: true, configurable: true });
  return empty;
}

export function layoutOf(fields: Fields): Layout {
  let layout = layouts.get(fields);
  if (layout) return layout;
  const entries = Object.entries(fields);
  const columns = entries.flatMap(([name, { column }]): Layout['columns'] => (column ? [[name, column]] : []));
  const links = entries.flatMap(([name, { link }]): Layout['links'] => (link ? [[name, link]] : []));
  const names = columns.map(([name]) => name);
  const Linked = links.length > 0 ? linkedClass(links) : undefined;
  layout = {
    columns,
    links,
    blank: Object.fromEntries<unknown>([
      ['id', ''],
      ['org_id', ''],
      ...entries.map(([name, { blank }]) => [name, blank] as const),
    ]),
    writable: entries.filter(([, field]) => isWritable(field)),
    provided: entries.filter(([, { options }]) => (options.default ?? options.initial) !== undefined),
    Linked,
    examples: [example(Linked ? new Linked(() => new Map()) : {}, ['id', 'org_id', ...names]), example({}, names)],
  };
  layouts.set(fields, layout);
  return layout;
}
