import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { DAY } from '../../engine/fields/common';
import type { Context, Services } from '../../engine/requests/context';
import { asSystem } from '../../engine/work/system';
import { causeOf } from '../../startupError';
import { sql } from '../../storage/sql';
import { raiseAlert } from '../common/alerts';
import type { Entry } from './entries';
import { appendEvent } from './events';
import { hashKeyOf, Seals } from './seals';
import { factsOf } from './verifying/evidence';
import type { Report } from './verifying/faults';
import { verifyTrail } from './verifying/verifier';
import { faultText } from './verifying/wording';

const SCRIPT = join(__dirname, 'verify.js');
const HEAP = { maxYoungGenerationSizeMb: 6 };
const NOTE = 'verification';

export type Outcome = Pick<Report, 'rows' | 'recordings' | 'faultCount' | 'faults'>;

/** In the writer thread, which alone starts one. */
const running = new WeakSet<Services>();

export const isVerifying = ({ services }: Context): boolean => running.has(services);

/** The outcome is itself in the trail, so nobody can make up a good one. */
export function lastVerification({ services }: Context): (Outcome & { time: number }) | undefined {
  const [note] = services.database.all<Entry>(
    sql`select * from trail_entries where kind = 'notes' and place = 0 and subject = ${NOTE} order by id desc limit 1`,
  );
  const isGenuine = note && note.digest === new Seals(hashKeyOf(services.vault)).ofData(note);
  return isGenuine ? (JSON.parse(note.data) as Outcome & { time: number }) : undefined;
}

/** Unbuilt, as in tests, it verifies in place. */
async function verifyAside(services: Services): Promise<Outcome> {
  const { database, background } = services;
  const facts = factsOf(services);
  if (!existsSync(SCRIPT)) return verifyTrail(database, facts);
  const worker = new Worker(SCRIPT, { workerData: { file: database.file, facts }, resourceLimits: HEAP });
  try {
    return (await once(worker, 'message', { signal: background.signal }))[0] as Report;
  } catch (error) {
    background.signal.throwIfAborted();
    return { rows: 0, recordings: 0, faultCount: 1, faults: [{ problem: 'unreadable', cause: causeOf(error) }] };
  } finally {
    await worker.terminate();
  }
}

export function keepOutcome(context: Context, { rows, recordings, faultCount, faults }: Outcome): void {
  appendEvent(context, NOTE, { time: context.request.time, rows, recordings, faultCount, faults });
  const [first] = faults;
  if (!first) return;
  raiseAlert(context, 'VerificationAlert', ({ t }) => ({
    subject: t('trail.failed'),
    facts: [
      [t('trail.faultCount'), String(faultCount)],
      [t('trail.firstFault'), faultText(first, t)],
    ],
    link: { path: '/audits/trail', text: t('trail.open') },
  }));
}

/** Does nothing while one is under way. */
export function startVerifying({ services }: Context): void {
  services.database.afterCommit(() => {
    if (running.has(services)) return;
    running.add(services);
    services.background.run(async () => {
      try {
        const outcome = await verifyAside(services);
        asSystem(services, (context) => keepOutcome(context, outcome));
      } finally {
        running.delete(services);
      }
    });
  });
}

export function verifyDaily(context: Context): void {
  const last = lastVerification(context);
  if (!last || Math.abs(context.request.time - last.time) >= DAY) startVerifying(context);
}
