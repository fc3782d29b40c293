import { chmodSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { addFunctions } from './functions';
import type { Sql } from './sql';

export type SqlValue = string | number | null;
export type StoredRow = Record<string, SqlValue>;

const CACHED_STATEMENTS = 1000;
const KEPT_JOURNAL_BYTES = 64 * 1024 * 1024;
const EVERY_PAGE = 2 ** 31 - 1;

/** Statements run synchronously, so a transaction cannot interleave with another request's. */
export class Database {
  private readonly connection: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement<unknown[]>>();

  private readonly pending: (() => void)[] = [];
  private outsideWrites?: { seen: unknown; react: () => void };

  constructor(file: string | Buffer, { readonly = false } = {}) {
    this.connection = new Sqlite(file, { readonly });
    addFunctions(this.connection);
    if (readonly) return;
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

  run(query: Sql): Sqlite.RunResult {
    const { text, parameters } = query;
    return this.prepare(text).run(...parameters);
  }

  runScript(script: string): void {
    this.connection.exec(script);
  }

  transaction<Result>(work: () => Result): Result {
    if (!this.connection.inTransaction) this.noticeOutsideWrites();
    const earlier = this.pending.length;
    try {
      return this.connection.transaction(work).immediate();
    } catch (error) {
      this.pending.length = earlier;
      throw error;
    } finally {
      if (!this.connection.inTransaction) for (const effect of this.pending.splice(0)) effect();
    }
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

  /** Samples the tables whose size has changed a lot, so that the planner goes on choosing the right indexes. */
  refreshStatistics(): void {
    this.connection.pragma('optimize = 0x10012');
  }

  close(): void {
    this.connection.close();
  }

  /** Changes when another connection commits. */
  private get dataVersion(): unknown {
    return this.prepare('pragma data_version').pluck().get();
  }

  private noticeOutsideWrites(): void {
    const { outsideWrites, dataVersion } = this;
    if (!outsideWrites || outsideWrites.seen === dataVersion) return;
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
    return statement;
  }
}
