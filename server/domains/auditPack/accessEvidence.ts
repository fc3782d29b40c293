import { type AccessSnapshot, FOR_EVIDENCE } from '@contract/access/snapshot';
import { listPart } from '@spreadsheets/evidence/scope';
import { EvidenceWriter } from '@spreadsheets/evidence/write';
import { ROWS_AT_ONCE } from '../../engine/requests/longAnswers';
import { snapshotParts } from '../review/snapshot';
import type { PackJob } from './job';
import type { Named } from './order';

export const EVIDENCE_FILE = 'access-evidence.csv';

async function readSnapshot(job: PackJob): Promise<AccessSnapshot> {
  const { context } = job;
  const { opening, lists } = snapshotParts(context, FOR_EVIDENCE);
  const snapshot: Record<string, unknown> = { ...opening };
  for (const [name, queries] of Object.entries(lists)) {
    const items: unknown[] = [];
    for (const query of queries) {
      for (const batch of context.services.database.batches(query, ROWS_AT_ONCE)) {
        items.push(...batch.map(({ item }): unknown => JSON.parse(String(item))));
        await job.advance(0);
      }
    }
    snapshot[name] = items;
  }
  return snapshot as AccessSnapshot;
}

/** The access as it is now, in the compact form that the review compares. */
export async function addAccessEvidence(job: PackJob, organisation: Named): Promise<void> {
  const { context, order, archive } = job;
  const scope = { users: listPart(order.people), assets: listPart(order.hosts) };
  const writer = new EvidenceWriter(await readSnapshot(job), { organisation, zone: context.request.zone, scope });
  await archive.addParts(EVIDENCE_FILE, [...writer.parts('compact')]);
}
