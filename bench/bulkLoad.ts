import Sqlite from 'better-sqlite3';
import type { SqlValue, StoredRow } from '../server/storage/database';

/** A seeded generator, so that every run measures the same estate. */
export class Dice {
  constructor(private state: number) {}

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return Math.floor((((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32) * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  uuid(): string {
    const word = (): string => (this.below(2 ** 32) + 2 ** 32).toString(16).slice(1);
    const second = word();
    const third = word();
    return `${word()}-${second.slice(0, 4)}-4${second.slice(5)}-a${third.slice(1, 4)}-${third.slice(4)}${word()}`;
  }
}

/** A build that is cut short starts again, so it waits for no disk. */
export const UNGUARDED = 'pragma synchronous = off; pragma cache_size = -1000000';

/** Writes rows straight into the tables. Through the API, millions of them would take an hour. */
export class BulkLoad {
  private readonly connection: Sqlite.Database;

  constructor(file: string) {
    this.connection = new Sqlite(file);
    this.connection.exec(UNGUARDED);
    // The server rebuilds the text indexes, tallies and name keys whose triggers are gone, and the keys' indexes.
    this.withoutSchemaEntries("(type = 'trigger' or name glob '*_keys_by_*_key*')");
    this.connection.exec('begin');
  }

  /** The table's latest row supplies the columns that `make` leaves out. */
  add(table: string, count: number, make: (index: number) => StoredRow): void {
    const { connection } = this;
    const pattern = connection.prepare<[], StoredRow>(`select * from ${table} order by rowid desc limit 1`).get();
    if (!pattern) throw new Error(`The table ${table} needs one row as a pattern`);
    if (typeof pattern.id === 'number') pattern.id = null;
    const columns = Object.keys(pattern);
    const indexes = this.withoutSchemaEntries(`type = 'index' and tbl_name = '${table}'`);
    const insert = connection.prepare<[SqlValue[]]>(`insert into ${table} values (${columns.map(() => '?').join()})`);
    for (let index = 0; index < count; index += 1) {
      const row = make(index);
      insert.run(columns.map((name) => row[name] ?? pattern[name] ?? null));
    }
    for (const statement of indexes) connection.exec(statement);
  }

  finish(): void {
    this.connection.exec('commit');
    this.connection.close();
  }

  /** Returns the statements that would bring them back. */
  private withoutSchemaEntries(where: string): string[] {
    const entries = this.connection
      .prepare<[], Record<'type' | 'name' | 'sql', string>>(
        `select * from sqlite_schema where sql not null and ${where}`,
      )
      .all();
    for (const { type, name } of entries) this.connection.exec(`drop ${type} ${name}`);
    return entries.map(({ sql }) => sql);
  }
}
