import type { AuditTable } from '@contract/audits/trail';
import { equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import type { Fault } from '../trail/verifying/faults';
import type { CountedFault, NamedFault } from './manifest';
import type { Order } from './order';
import { countOf, logsOf } from './selection';

/** Beyond this many, a log's other rows are called unverified, so that memory stays bounded. */
const MOST_NAMED = 20_000;

/** What the trail says against a pack's contents. */
export class Findings {
  private readonly byRow = new Map<string, NamedFault>();
  private readonly counts = new Map<string, CountedFault>();
  private readonly unverified = new Set<Fault['kind']>();

  constructor(
    private readonly context: Context,
    private readonly order: Order,
  ) {}

  get named(): NamedFault[] {
    return [...this.byRow.values()];
  }

  get counted(): CountedFault[] {
    return [...this.counts.values()];
  }

  /** Takes any fault of the whole site. */
  consider(fault: Fault): void {
    const { problem, kind, id } = fault;
    const log = logsOf(this.context, this.order).find((each) => each === kind);
    if (problem === 'unreadable') this.unverified.add(kind);
    if (log && id !== undefined && countOf(this.context, log, this.order, equals('id', id)) > 0)
      this.name({ problem, kind: log, id });
    else if (this.mayMatter(fault)) this.count(fault);
  }

  name(fault: NamedFault): void {
    if (this.byRow.size < MOST_NAMED) {
      this.byRow.set(`${fault.kind} ${fault.id}`, fault);
      return;
    }
    this.unverified.add(fault.kind);
    this.count(fault);
  }

  verdictOn(kind: AuditTable | 'recordings', id: string): Fault['problem'] | 'unverified' | 'intact' {
    return this.byRow.get(`${kind} ${id}`)?.problem ?? (this.unverified.has(kind) ? 'unverified' : 'intact');
  }

  /** A forger can take a row out of the pack by giving it another date, person or organisation, or by deleting it. */
  private mayMatter({ problem, kind, id, time }: Fault): boolean {
    const { from, to } = this.order;
    if (time === undefined) return true;
    // A gap lies before the entry that shows it. What is missing at the end could be of any time.
    if (id === undefined) return problem !== 'broken' || time >= from;
    // These are dated by their session's start, which may be long before the period.
    return time <= to && (time >= from || kind === 'sessions' || kind === 'commands');
  }

  private count({ problem, kind }: Fault): void {
    const key = `${kind} ${problem}`;
    this.counts.set(key, { problem, kind, count: (this.counts.get(key)?.count ?? 0) + 1 });
  }
}
