import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PackProgress } from '@contract/endpoints/auditPack';
import { actorName } from '../../engine/records/operationLog';
import { Context, type Services } from '../../engine/requests/context';
import { signCheckpoint } from '../trail/checkpoints';
import { lastPosition } from '../trail/events';
import { signingKeyOf } from '../trail/signing';
import { type Evidence, factsOf, openEvidence } from '../trail/verifying/evidence';
import { Verifier } from '../trail/verifying/verifier';
import { addAccessEvidence } from './accessEvidence';
import { Archive } from './archive';
import { Findings } from './findings';
import type { PackJob } from './job';
import { addLog } from './logs';
import { FORMAT, type Manifest, MANIFEST_FILE, SIGNATURE_FILE } from './manifest';
import type { Order } from './order';
import { progressEvent, TELLING_INTERVAL } from './progress';
import { addRecordings, HAS_ENDED, RECORDING_WEIGHT } from './recordings';
import { countOf, logsOf } from './selection';
import { CHECKPOINT_FILE, SUMMARY_FILE, summaryOf } from './summary';

const isoTime = (time: number): string => new Date(time).toISOString();

/** One pack in the making. */
class PackWriter implements PackJob {
  readonly findings: Findings;
  private readonly verifier: Verifier;
  private readonly trailLength: number;
  private done = 0;
  private total: number | undefined;

  constructor(
    readonly context: Context,
    readonly order: Order,
    readonly archive: Archive,
    private readonly evidence: Evidence,
    private readonly signal: AbortSignal,
  ) {
    this.findings = new Findings(context, order);
    // The pack's own recordings are checked as they are copied, and the others are none of its business.
    this.verifier = new Verifier(evidence, { withRecordings: false });
    this.trailLength = lastPosition(context);
  }

  get progress(): PackProgress {
    return this.total === undefined
      ? { stage: 'checking', share: Math.min(1, this.verifier.report.rows / (this.trailLength || 1)) }
      : { stage: 'writing', share: this.done / (this.total || 1) };
  }

  advance(rows: number): Promise<void> {
    this.done += rows;
    return nextTurn(undefined, { signal: this.signal });
  }

  async write(): Promise<void> {
    const { context, order, archive, findings, evidence } = this;
    // The signature must not vouch for a row that the trail does not.
    for await (const fault of this.verifier.faults(this.signal)) findings.consider(fault);
    const counts = new Map(logsOf(context, order).map((log) => [log, countOf(context, log, order)]));
    const ended = order.withRecordings ? countOf(context, 'sessions', order, HAS_ENDED) : 0;
    this.total = [...counts.values()].reduce((sum, count) => sum + count, ended * RECORDING_WEIGHT);
    // First, so that the log of sessions can say which of them fail.
    const recordings = order.withRecordings ? await addRecordings(this) : 0;
    for (const log of counts.keys()) await addLog(this, log);
    const manifest = this.manifest();
    await addAccessEvidence(this, manifest.organisation);
    const key = signingKeyOf(context.services.vault);
    if (evidence.head)
      await archive.addText(CHECKPOINT_FILE, `${JSON.stringify(signCheckpoint(evidence.head, key))}\n`);
    const { upgraded } = this.verifier.report;
    await archive.addText(SUMMARY_FILE, summaryOf(this, manifest, { counts, recordings, upgradedAt: upgraded.time }));
    const text = `${JSON.stringify({ ...manifest, files: archive.files } satisfies Manifest, null, 1)}\n`;
    await archive.addText(MANIFEST_FILE, text);
    await archive.addText(SIGNATURE_FILE, `${key.sign(text)}\n`);
    archive.finish();
  }

  private manifest(): Omit<Manifest, 'files'> {
    const { context, order, findings } = this;
    const id = context.organisationId;
    return {
      format: FORMAT,
      key: this.evidence.publicKey,
      organisation: {
        id,
        name: context.isRoot ? context.t('pack.allOrganisations') : context.describe('organisations', id),
      },
      from: isoTime(order.from),
      to: isoTime(order.to),
      people: order.people,
      hosts: order.hosts,
      with_recordings: order.withRecordings,
      created: isoTime(context.request.time),
      created_by: actorName(context),
      faults: findings.named,
      other_faults: findings.counted,
    };
  }
}

async function* bytesFrom(evidence: Evidence, live: Context, order: Order, folder: string): AsyncGenerator<Uint8Array> {
  const { services, request } = live;
  const asOfNow = Object.create(services, { database: { value: evidence.database } }) as Services;
  const archive = new Archive(folder, request.time);
  const stopper = new AbortController();
  const writer = new PackWriter(new Context(asOfNow, request, live), order, archive, evidence, stopper.signal);
  const tell = (): void => void services.events.emit(progressEvent(live, order.job), writer.progress);
  const timer = order.job ? setInterval(tell, TELLING_INTERVAL) : undefined;
  const writing = writer.write().catch((error: Error) => {
    if (stopper.signal.aborted) return;
    services.background.onFailure(error);
    archive.abandon(error);
  });
  try {
    yield* archive.bytes();
  } finally {
    clearInterval(timer);
    stopper.abort();
    archive.abandon();
    await writing;
  }
}

/** What is checked and what is written are one view of the data. Leaving the loop stops the work. */
export async function* packBytes(context: Context, order: Order, folder: string): AsyncGenerator<Uint8Array> {
  const { services } = context;
  const release = services.readers.reserve();
  let evidence: Evidence | undefined;
  try {
    evidence = openEvidence(services.database, factsOf(services));
    yield* bytesFrom(evidence, context, order, folder);
  } finally {
    release();
    evidence?.database.close();
  }
}
