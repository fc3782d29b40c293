import { chmodSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { isDiskFull } from './disk';
import { addFunctions } from './functions';
import type { Sql } from './sql';

export type SqlValue = string | number | null;
export type StoredRow = Record<string, SqlValue>;

const CACHED_STATEMENTS = 1000;
const KEPT_JOURNAL_BYTES = 64 * 1024 * 1024;
const ANY_TABLE = '*';
const EVERY_PAGE = 2 ** 31 - 1;

/** An eighth of the usual 16 MB, as there are several and the system caches the file for all of them. */
const READER_CACHE_KILOBYTES = 2000;

export class NeedsWriter extends Error {
  constructor() {
    super('Only the writer thread can write. Ask it with `defineWrite`.');
  }
}

/** Statements run synchronously, so one thread's transactions cannot interleave. */
export class Database {
  private readonly isReadOnly: boolean;
  private readonly connection: Sqlite.Database;
  private readonly within: Sqlite.Transaction<(work: () => unknown) => unknown>;
  private readonly statements = new Map<string, Sqlite.Statement<unknown[]>>();

  private readonly pending: (() => void)[] = [];
  private readonly versions = new Map<string, number>();
  private readonly closingWork = new Map<string, () => void>();
  private outsideWrites?: { seen: unknown; react: () => void };

  constructor(file: string | Buffer, { readonly = false } = {}) {
    this.connection = new Sqlite(file, { readonly });
    this.isReadOnly = readonly;
    this.within = this.connection.transaction((work: () => unknown) => work());
    addFunctions(this.connection);
    if (readonly) {
      this.connection.pragma(`cache_size = -${READER_CACHE_KILOBYTES}`);
      return;
    }
    // SQLite gives its journal files the database's mode, so this has to come before WAL is turned on.
    if (!this.connection.memory) chmodSync(this.connection.name, 0o600);
    this.connection.pragma('journal_mode = WAL');
    this.connection.pragma('synchronous = FULL');
    this.connection.pragma('foreign_keys = ON');
    // The journal grows for as long as an export or a backup reads. This lets it shrink again.
    this.connection.pragma(`journal_size_limit = ${KEPT_JOURNAL_BYTES}`);
  }

  all<Result = StoredRow>(query: Sql): Result[] {
    const { text, parameters } = query;
    return this.prepare(text).all(...parameters) as Result[];
  }

  /** The one value of each row, which takes far less memory than the rows. */
  column(query: Sql): SqlValue[] {
    const statement = this.prepare(query.text);
    try {
      return statement.pluck().all(...query.parameters) as SqlValue[];
    } finally {
      statement.pluck(false);
    }
  }

  /** Each row as a list of its values. */
  lists(query: Sql): SqlValue[][] {
    const statement = this.prepare(query.text);
    try {
      return statement.raw().all(...query.parameters) as SqlValue[][];
    } finally {
      statement.raw(false);
    }
  }

  /** Reads a result of any size, a few rows at a time. It blocks writes until it ends, so use it on a snapshot. */
  *batches(query: Sql, size: number): Generator<StoredRow[]> {
    const { text, parameters } = query;
    let batch: StoredRow[] = [];
    for (const row of this.connection.prepare<unknown[], StoredRow>(text).iterate(...parameters)) {
      if (batch.push(row) < size) continue;
      yield batch;
      batch = [];
    }
    if (batch.length > 0) yield batch;
  }

  /** A second connection that goes on seeing the data as it is now, whatever is written. The caller closes it. */
  snapshot(): Database {
    const { connection } = this;
    const copy = new Database(connection.memory ? connection.serialize() : connection.name, { readonly: true });
    // A transaction takes its view at its first read.
    copy.runScript('begin; select count(*) from sqlite_schema');
    return copy;
  }

  /** The same connection, but for reading alone. */
  forReading(): Database {
    return Object.create(this, { isReadOnly: { value: true } }) as Database;
  }

  run(query: Sql): Sqlite.RunResult {
    const { text, parameters } = query;
    return this.prepare(text).run(...parameters);
  }

  runScript(script: string): void {
    this.connection.exec(script);
  }

  /** Where it can only read, it takes no lock and waits for nobody, and sees the data as of one moment. */
  transaction<Result>(work: () => Result): Result {
    const isOutermost = !this.connection.inTransaction;
    if (isOutermost) this.noticeOutsideWrites();
    const earlier = this.pending.length;
    try {
      if (this.isReadOnly) return this.within.deferred(work) as Result;
      return this.within.immediate(() => {
        const result = work();
        if (isOutermost) for (const step of this.closingWork.values()) step();
        return result;
      }) as Result;
    } catch (error) {
      this.pending.length = earlier;
      this.noteChange();
      throw error;
    } finally {
      if (!this.connection.inTransaction) for (const effect of this.pending.splice(0)) effect();
    }
  }

  /** Sets one of the last steps of every transaction that can write. */
  beforeEachCommit(name: string, work: () => void): void {
    this.closingWork.set(name, work);
  }

  /** Without a table, anything may have changed. */
  noteChange(table = ANY_TABLE): void {
    this.versions.set(table, (this.versions.get(table) ?? 0) + 1);
  }

  /** Grows whenever a change to one of the tables is noted. */
  versionOf(tables: readonly string[]): number {
    return tables.reduce((sum, table) => sum + (this.versions.get(table) ?? 0), this.versions.get(ANY_TABLE) ?? 0);
  }

  /** By this connection, ever, with those of triggers and cascades. */
  get changedRows(): number {
    return Number(this.prepare('select total_changes()').pluck().get());
  }

  /** Runs once the outermost transaction has committed, or at once outside one. */
  afterCommit(effect: () => void): void {
    if (this.connection.inTransaction) this.pending.push(effect);
    else effect();
  }

  /** Reacts before the first transaction that follows another program's write. */
  afterOutsideWrite(react: () => void): void {
    this.outsideWrites = { seen: this.dataVersion, react };
  }

  get file(): string {
    return this.connection.name;
  }

  get formatVersion(): number {
    return Number(this.connection.pragma('user_version', { simple: true }));
  }

  set formatVersion(version: number) {
    this.connection.pragma(`user_version = ${version}`);
  }

  /** Copies page for page, so rows keep their `rowid`, and in one step, since a write would start it over. */
  async copyTo(file: string): Promise<void> {
    await this.connection.backup(file, { progress: () => EVERY_PAGE });
  }

  /** How many pages the journal holds, and how many of them are in the file too. */
  get journal(): { pages: number; moved: number } {
    const [state] = this.connection.pragma('wal_checkpoint(noop)') as Record<'log' | 'checkpointed', number>[];
    return { pages: state?.log ?? 0, moved: state?.checkpointed ?? 0 };
  }

  /** Moves what it can from the journal into the file, and waits for no reader. */
  checkpoint(): void {
    try {
      this.connection.pragma('wal_checkpoint(passive)');
    } catch (error) {
      // The journal keeps all, and it is the next write that tells of a full disk.
      if (!isDiskFull(error)) throw error;
    }
  }

  /** Makes this connection read the statistics again, and forget those that are gone. */
  reloadSchema(): void {
    this.connection.pragma('writable_schema = reset');
    this.statements.clear();
  }

  close(): void {
    this.connection.close();
  }

  /** Changes when another connection commits. */
  private get dataVersion(): unknown {
    return this.prepare('pragma data_version').pluck().get();
  }

  noticeOutsideWrites(): void {
    const { outsideWrites } = this;
    if (!outsideWrites || this.isReadOnly) return;
    const { dataVersion } = this;
    if (outsideWrites.seen === dataVersion) return;
    // The reaction may have transactions of its own. If it fails, the next transaction tries again.
    this.outsideWrites = undefined;
    try {
      outsideWrites.react();
      outsideWrites.seen = dataVersion;
    } finally {
      this.outsideWrites = outsideWrites;
    }
  }

  private prepare(text: string): Sqlite.Statement<unknown[]> {
    let statement = this.statements.get(text);
    if (!statement) {
      if (this.statements.size >= CACHED_STATEMENTS) this.statements.clear();
      statement = this.connection.prepare(text);
      this.statements.set(text, statement);
    }
    if (this.isReadOnly && !statement.readonly) throw new NeedsWriter();
    return statement;
  }
}
