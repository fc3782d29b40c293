import type { Model } from '../models/model';

/** A job that goes through every asset must not end up holding them all. */
const MOST_KEPT = 5000;

const knownTables = new WeakMap<Model, string[]>();

/** A model's own table, and those of its many-to-many fields. */
export function tablesOf(model: Model): string[] {
  let tables = knownTables.get(model);
  if (!tables) {
    tables = [model.tableName, ...Object.values(model.fields).flatMap(({ link }) => link?.through ?? [])];
    knownTables.set(model, tables);
  }
  return tables;
}

/** What one request has already read. It lets the rows of a bulk write share what they all look up. */
export class Memory {
  private readonly fleeting = new Map<string, unknown>();
  private readonly versioned = new Map<string, { version: number; result: unknown }>();

  untilNextWrite<Result>(key: string, compute: () => Result): Result {
    if (!this.fleeting.has(key)) this.fleeting.set(key, compute());
    return this.fleeting.get(key) as Result;
  }

  whileUnchanged<Result>(key: string, version: number, compute: () => Result): Result {
    const known = this.versioned.get(key);
    if (known?.version === version) return known.result as Result;
    if (this.versioned.size >= MOST_KEPT) this.versioned.clear();
    const result = compute();
    this.versioned.set(key, { version, result });
    return result;
  }

  noteWrite(): void {
    if (this.fleeting.size > 0) this.fleeting.clear();
  }
}
