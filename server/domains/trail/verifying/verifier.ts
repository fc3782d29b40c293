import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from '../../../storage/database';
import { sql } from '../../../storage/sql';
import type { Checkpoint } from '../checkpoints';
import { layoutsOf } from '../layouts';
import { RECORDING_ENDING, RECORDINGS_FOLDER } from '../recordings';
import { Seals } from '../seals';
import { type Evidence, openEvidence, type TrailFacts } from './evidence';
import type { Fault, Report } from './faults';
import { LinkCheck } from './links';
import { RowCheck } from './rows';
import { SinceCheckpoint } from './sinceCheckpoint';

const NAMED_OF_A_KIND = 10;

export interface VerifyOptions {
  withRecordings?: boolean;
  /** One that was kept elsewhere. */
  checkpoint?: Checkpoint;
  now?: number;
}

/** Holds a data folder to its trail. It writes nothing. */
export class Verifier {
  readonly report: Report = {
    rows: 0,
    recordings: 0,
    upgraded: { rows: 0, time: 0 },
    cleaned: [],
    faultCount: 0,
    faults: [],
  };

  private readonly seals: Seals;

  constructor(
    private readonly evidence: Evidence,
    private readonly options: VerifyOptions = {},
  ) {
    this.seals = new Seals(evidence.hashKey);
  }

  /** Every one of them. Others have their turn between batches. */
  async *faults(signal?: AbortSignal): AsyncGenerator<Fault> {
    for (const batch of this.batches()) {
      yield* batch;
      await nextTurn(undefined, { signal });
    }
  }

  /** Fills in the report. */
  run(): Report {
    const { report } = this;
    const counts = new Map<string, number>();
    for (const batch of this.batches()) {
      for (const fault of batch) {
        const key = `${fault.problem} ${fault.kind}`;
        const count = (counts.get(key) ?? 0) + 1;
        counts.set(key, count);
        report.faultCount += 1;
        if (count <= NAMED_OF_A_KIND) report.faults.push(fault);
      }
    }
    return report;
  }

  private *batches(): Generator<Fault[]> {
    const { evidence, seals, report } = this;
    const { withRecordings = true, checkpoint: given, now = Date.now() } = this.options;
    const checkpoint = given?.key === evidence.publicKey ? given : undefined;
    if (given && !checkpoint) yield [{ problem: 'otherKey' }];
    const since = checkpoint && new SinceCheckpoint(evidence, seals, checkpoint, now);
    const strays = new Set<string>();
    if (withRecordings) yield* readable('recordings', this.findStrays(strays));
    const parts = { evidence, seals, report, withRecordings, strays, since };
    for (const layout of Object.values(layoutsOf(evidence.database, evidence.shapes)))
      yield* readable(layout.kind, new RowCheck(layout, parts).faults());
    const links = new LinkCheck(evidence, seals, strays, checkpoint);
    yield* readable(undefined, links.faults());
    yield [...strays].map((id) => ({ problem: 'added', kind: 'recordings', id }));
    for (const [kind, upTo] of links.cleanedUpTo) {
      report.cleaned.push({ kind, upTo });
      if (since && upTo >= since.cleanableUpTo(kind)) yield [{ problem: 'cleanedEarly', kind, time: upTo }];
    }
  }

  private *findStrays(strays: Set<string>): Generator<Fault[]> {
    const { database, folder, hasSessionNow } = this.evidence;
    const recordings = join(folder, RECORDINGS_FOLDER);
    for (const name of existsSync(recordings) ? readdirSync(recordings) : []) {
      if (!name.endsWith(RECORDING_ENDING)) continue;
      const id = name.slice(0, -RECORDING_ENDING.length);
      if (database.all(sql`select 1 from sessions where id = ${id}`).length === 0 && !hasSessionNow(id)) strays.add(id);
    }
    yield [];
  }
}

/** A table that was dropped, or a file that cannot be read, is a finding, and must not hide the others. */
function* readable(kind: Fault['kind'], batches: Iterable<Fault[]>): Generator<Fault[]> {
  try {
    yield* batches;
  } catch (error) {
    yield [{ problem: 'unreadable', kind, cause: error instanceof Error ? error.message : String(error) }];
  }
}

/** It blocks for as long as it takes. */
export function verifyTrail(database: Database, facts: TrailFacts, options?: VerifyOptions): Report {
  const evidence = openEvidence(database, facts);
  try {
    return new Verifier(evidence, options).run();
  } finally {
    evidence.database.close();
  }
}
