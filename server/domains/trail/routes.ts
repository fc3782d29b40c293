import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import type { Integrity, Verification } from '@contract/audits/trail';
import { formatWireTime } from '@contract/time/datetime';
import type { Context } from '../../engine/requests/context';
import { defineOperation, download, Reply } from '../../engine/requests/route';
import { auditor, superAuditor } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { chainOf } from './chain';
import type { Entry } from './entries';
import { recordingPath, sealedRecording } from './recordings';
import { fingerprintOf, signingKeyOf } from './signing';
import { isVerifying, lastVerification, startVerifying } from './verification';
import { faultText } from './verifying/wording';

const ACCEPTED = 202;

function presentVerification(context: Context): Verification | null {
  const last = lastVerification(context);
  if (!last) return null;
  const { time, rows, recordings, faultCount, faults } = last;
  const verdict = { date: formatWireTime(time, context.request.zone), is_intact: faultCount === 0 };
  if (!superAuditor.allows(context)) return verdict;
  const texts = faults.map((fault) => faultText(fault, context.t));
  return { ...verdict, rows, recordings, fault_count: faultCount, faults: texts };
}

function upgradeDate({ services, request }: Context): string | null {
  const [first] = services.database.all<Entry>(
    sql`select * from trail_entries where kind = 'periods' and place = 0 order by id limit 1`,
  );
  return first?.data === '{"atUpgrade":true}' ? formatWireTime(first.time, request.zone) : null;
}

const trailState = defineOperation('trailState', {
  rule: auditor,
  thread: 'writer',
  run: (context) => ({
    fingerprint: fingerprintOf(signingKeyOf(context.services.vault).publicKey),
    is_verifying: isVerifying(context),
    last: presentVerification(context),
    date_upgraded: upgradeDate(context),
  }),
});

const verifyTrail = defineOperation('verifyTrail', {
  rule: superAuditor,
  run(context) {
    startVerifying(context);
    return new Reply(ACCEPTED, {});
  },
});

const trailCheckpoint = defineOperation('trailCheckpoint', {
  rule: superAuditor,
  thread: 'writer',
  run({ services }) {
    const checkpoint = chainOf(services).checkpoint();
    const name = `gatehouse-checkpoint-${new Date(checkpoint.time).toISOString().slice(0, 10)}-${checkpoint.position}.json`;
    return download(name, 'application/json', Buffer.from(`${JSON.stringify(checkpoint)}\n`));
  },
});

async function judgeRecording(context: Context): Promise<Integrity> {
  const { id } = context.records('sessions').get(context.parameter('id'));
  const sealed = sealedRecording(context, id);
  const path = recordingPath(context.services.folder, id);
  const judged = (verdict: Integrity['verdict']): Integrity => ({ verdict, sealed_at_upgrade: !!sealed?.atUpgrade });
  if (!sealed) return judged('unsealed');
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return judged('removed');
  const hash = createHash('sha256');
  for await (const part of createReadStream(path, { highWaterMark: 1024 * 1024 })) hash.update(part as Buffer);
  return judged(hash.digest('hex') === sealed.sha256 ? 'intact' : 'altered');
}

const recordingIntegrity = defineOperation('recordingIntegrity', {
  rule: auditor,
  prepare: judgeRecording,
  run: (_, integrity) => integrity,
});

export const trailRoutes = [trailState, verifyTrail, trailCheckpoint, recordingIntegrity];
