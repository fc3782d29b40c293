import { nanoid } from '@reduxjs/toolkit';
import { withoutDisplay } from '@spreadsheets/columns';
import type { DateOrder } from '@spreadsheets/dates';
import type { Table } from '@spreadsheets/reading/table';
import { inferDateOrder, type Mapping } from '@spreadsheets/rows';
import type { Titles } from '@spreadsheets/titles';
import type { Write } from '../../consequences/writes';
import { type Choices, Lookups, type Plan, Planner, type Problems, type Target } from './planner';
import { sendBatches, sendPrerequisites, sendRowByRow } from './sending';
import { inTurns } from './turns';

export type RowStatus = 'pending' | 'ok' | 'error';

export interface ImportRow {
  readonly line: number;
  cells: readonly string[];
  /** Absent until the first planning has reached it. */
  plan?: Plan;
  isStale: boolean;
  /** An earlier row about the same record. */
  sameAs?: number;
  /** The server's objections, to a dry run or to the write. */
  refusal?: Problems;
  isRehearsed?: boolean;
  isEdited?: boolean;
  isSaved?: boolean;
}

export interface ImportState {
  task: 'pending' | 'started' | 'stopped' | 'done';
  /** `planning` reads the server's records, and `checking` is its dry run. Neither writes. */
  activity?: 'planning' | 'checking';
  /** What broke the work off. */
  failure?: unknown;
  choices: Choices;
  /** A date whose day and month could be either way round. */
  openDate?: string;
  /** The order that applies: the chosen one, else the one that the file proves. */
  order?: DateOrder;
  counts: Record<RowStatus | Plan['outcome'] | 'saved' | 'clearable', number>;
  /** The fields whose empty cells matter, because they keep or clear a value, take a default, or are wrong. */
  touched: ReadonlySet<string>;
  /** The new gateways, which still need a secret. */
  reminders: readonly string[];
  /** What importing would do, while nothing is under way. */
  writes?: readonly Write[];
}

const PUBLISH_INTERVAL = 500;

export function statusOf({ plan, isStale, sameAs, refusal, isSaved }: ImportRow): RowStatus {
  if (isSaved) return 'ok';
  if (!plan || isStale) return 'pending';
  if (refusal ?? sameAs ?? plan.outcome === 'wrong') return 'error';
  return plan.outcome === 'same' ? 'ok' : 'pending';
}

/** One file on its way into one list. */
export class ImportSession {
  readonly id = nanoid();
  readonly rows: ImportRow[];
  /** What each title means, also where that is a field which cannot be written. */
  readonly recognised: Mapping;
  planner: Planner;
  state: ImportState;
  private lookups: Lookups;
  private work = Promise.resolve();
  private current = new AbortController();
  private publishedAt = 0;
  private readonly listeners = new Set<() => void>();

  constructor(
    readonly target: Target,
    readonly table: Table,
    readonly titles: Titles,
    choices: Omit<Choices, 'mapping'>,
  ) {
    this.rows = table.rows.map(({ line, cells }) => ({ line, cells, isStale: true }));
    this.recognised = titles.match(table);
    const mapping = this.recognised.map((name) => (name && titles.isUsed(name) ? name : undefined));
    this.lookups = new Lookups(target);
    this.state = {
      task: 'pending',
      choices: { ...choices, mapping },
      counts: this.count(),
      touched: new Set(),
      reminders: [],
    };
    this.planner = this.newPlanner();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  readonly getState = (): ImportState => this.state;

  /** Resolves when nothing is under way. */
  async settled(): Promise<void> {
    for (let awaited; awaited !== this.work;) await (awaited = this.work);
  }

  /** Resolves once every row has been planned, or planning has broken off. */
  planned(): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (this.state.activity === 'planning') return;
        this.listeners.delete(check);
        resolve();
      };
      this.listeners.add(check);
      check();
    });
  }

  /** What the rows that are still to be sent would do. */
  writes(): Write[] {
    const [, plans] = this.toSend(() => true);
    const { resource } = this.target.source;
    return plans.map(({ existing, values }) => ({
      kind: existing ? 'update' : 'create',
      resource,
      record: existing ?? {},
      values,
    }));
  }

  problemsOf({ plan, sameAs, refusal }: ImportRow): Problems {
    const { t, sheet } = this.target;
    return {
      ...(sameAs && { [sheet.key[0]]: t('transfer:problem.duplicate', { line: sameAs }) }),
      ...plan?.problems,
      ...refusal,
    };
  }

  /** Plans what is not planned yet, and has the server try it. */
  preview(): void {
    this.queue({ activity: 'planning' }, async (signal) => {
      await this.plan(signal);
      if (this.target.takesBatches) await this.rehearse(signal);
    });
  }

  choose(changes: Partial<Choices>): void {
    if (this.state.task === 'started') return;
    // Rows that were saved meanwhile are records that others may now match or name.
    if (this.state.task !== 'pending') this.lookups = new Lookups(this.target);
    this.state = { ...this.state, choices: { ...this.state.choices, ...changes } };
    this.planAgain();
    this.preview();
  }

  /** A field has one column, so another that held it is left out. */
  map(column: number, field: string | undefined): void {
    const { mapping } = this.state.choices;
    this.choose({ mapping: mapping.map((name, at) => (at === column ? field : name === field ? undefined : name)) });
  }

  edit(row: ImportRow, column: number, text: string): void {
    if (this.state.task === 'started' || row.isSaved) return;
    const length = Math.max(row.cells.length, column + 1);
    row.cells = Array.from({ length }, (_, at) => (at === column ? text : (row.cells[at] as string)));
    Object.assign(row, { isStale: true, isEdited: true });
    this.preview();
  }

  /** After a first run it reads the server again, so a row whose answer was lost is found and not sent twice. */
  start(): void {
    if (this.state.task === 'started') return;
    if (this.state.task !== 'pending') {
      this.lookups = new Lookups(this.target);
      this.planAgain();
    }
    this.queue({ task: 'started', activity: 'planning' }, async (signal) => {
      try {
        await this.plan(signal);
        this.publish({ activity: undefined });
        await this.prepare(signal);
        const [rows, plans] = this.toSend(({ plan }) => !plan?.prerequisites?.length);
        const report = (position: number, refusal?: Problems): void =>
          this.record(rows[position], { refusal, isSaved: !refusal });
        await (this.target.takesBatches
          ? sendBatches(this.target, plans, false, signal, report)
          : sendRowByRow(this.target, plans, signal, report));
      } finally {
        this.publish({ task: this.count().pending > 0 ? 'stopped' : 'done', activity: undefined });
      }
    });
  }

  stop(): void {
    this.current.abort();
  }

  private newPlanner(): Planner {
    const { choices } = this.state;
    const inferred = inferDateOrder(this.table, choices.mapping, this.target.fields);
    const order = choices.order ?? inferred.order;
    this.state = { ...this.state, order, openDate: inferred.example };
    return new Planner(this.target, this.table, { ...choices, order }, this.lookups);
  }

  private planAgain(): void {
    this.planner = this.newPlanner();
    for (const row of this.rows) row.isStale = !row.isSaved;
  }

  /** Ends what is under way, and does this next. */
  private queue(state: Partial<ImportState>, work: (signal: AbortSignal) => Promise<void>): void {
    this.current.abort();
    const { signal } = (this.current = new AbortController());
    this.publish({ ...state, failure: undefined });
    this.work = this.work
      .then(() => work(signal))
      .then(
        () => signal.aborted || this.publish({ activity: undefined }),
        (failure: unknown) => signal.aborted || this.publish({ activity: undefined, failure }),
      )
      .then(() => undefined);
  }

  private async plan(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const { planner } = this;
    const stale = this.rows.filter(({ isStale }) => isStale);
    await planner.load(stale, signal);
    signal.throwIfAborted();
    await inTurns(stale, signal, (row) => {
      const plan = planner.plan(row.cells, row === this.rows.at(-1) && this.rows.length > 1);
      Object.assign(row, { plan, isStale: false, refusal: undefined, isRehearsed: false });
    });
    const claims = new Map<string, number>();
    const touched = new Set<string>();
    await inTurns(this.rows, signal, (row) => {
      if (!row.plan) return;
      const { identities, values, problems, blanks, clearable = [], existing } = row.plan;
      row.sameAs = identities.map((identity) => claims.get(identity)).find(Boolean);
      if (!row.sameAs) for (const identity of identities) claims.set(identity, row.line);
      const flags = blanks.filter((name) => this.target.fields[name]?.type === 'boolean');
      for (const name of [...flags, ...clearable, ...Object.keys(problems), ...Object.keys(existing ? values : {})])
        touched.add(withoutDisplay(name));
    });
    signal.throwIfAborted();
    this.publish({ touched, reminders: this.reminders() });
  }

  /** Once the import has begun they stay, since what has been created is no prerequisite any more. */
  private reminders(): string[] {
    const [, plans] = this.toSend(() => true);
    const due = plans.flatMap(({ prerequisites = [] }) => prerequisites.flatMap(({ reminder }) => reminder ?? []));
    return [...new Set([...(this.state.task === 'pending' ? [] : this.state.reminders), ...due])];
  }

  /** Creates the labels and gateways that rows refer to, and plans these rows again with them. */
  private async prepare(signal: AbortSignal): Promise<void> {
    const [rows, plans] = this.toSend(({ plan }) => !!plan?.prerequisites?.length);
    if (rows.length === 0) return;
    await sendPrerequisites(this.target, plans, signal, (position, refusal) =>
      this.record(rows[position], { refusal }),
    );
    for (const row of rows) row.isStale = !row.refusal;
    await this.plan(signal);
  }

  private async rehearse(signal: AbortSignal): Promise<void> {
    const [rows, plans] = this.toSend(({ isRehearsed }) => !isRehearsed);
    this.publish({ activity: 'checking' });
    await sendBatches(this.target, plans, true, signal, (position, refusal) => {
      // An answer about a row that has been edited since is about something else.
      if (!rows[position]?.isStale) this.record(rows[position], { refusal, isRehearsed: true });
    });
  }

  private toSend(isWanted: (row: ImportRow) => boolean): [ImportRow[], Plan[]] {
    const rows = this.rows.filter((row) => row.plan && statusOf(row) === 'pending' && isWanted(row));
    return [rows, rows.flatMap(({ plan }) => plan ?? [])];
  }

  private record(row: ImportRow | undefined, result: Partial<ImportRow>): void {
    Object.assign(row ?? {}, result);
    if (Date.now() - this.publishedAt >= PUBLISH_INTERVAL) this.publish({});
  }

  private count(): ImportState['counts'] {
    const counts = { pending: 0, ok: 0, error: 0, create: 0, change: 0, same: 0, wrong: 0, saved: 0, clearable: 0 };
    for (const row of this.rows) {
      const status = statusOf(row);
      counts[status] += 1;
      if (!row.isSaved) counts.clearable += row.plan?.clearable?.length ?? 0;
      if (row.isSaved) counts.saved += 1;
      else if (status === 'error') counts.wrong += 1;
      else if (row.plan && !row.isStale) counts[row.plan.outcome] += 1;
    }
    return counts;
  }

  private publish(changes: Partial<ImportState>): void {
    this.state = { ...this.state, ...changes, counts: this.count() };
    const isAtRest = this.state.task !== 'started' && !this.state.activity;
    this.state.writes = isAtRest ? this.writes() : undefined;
    this.publishedAt = Date.now();
    for (const listener of this.listeners) listener();
  }
}
