import type { AccessScope } from '@contract/access/snapshot';
import type { ResourceName } from '@contract/endpoints';
import { isBlank } from '@contract/api/json';
import { type Forecaster, touches, type Write } from '@kit/consequences/writes';
import { jsonFile } from '../data/jsonFile';
import { readSnapshot } from '../data/queries';
import { hasReviewApi } from '../data/reviewApi';
import { ReviewWorker } from '../worker/ReviewWorker';
import type { Rows } from '../worker/Tasks';
import { Effects } from './Effects';
import { type Excerpt, FIRST_LINES } from './excerpt';
import { withoutKeptMembers } from './leaving';
import { recordOf } from './written';

/** A new record gives nobody anything while all of these are empty. No rule can name a new group yet. */
const NEEDED: Partial<Record<ResourceName, readonly string[]>> = {
  users: ['groups'],
  assets: ['nodes', 'nodes_display'],
  assetPermissions: ['system_users'],
  applicationPermissions: ['system_users'],
};

function canMatter({ kind, resource, values }: Write, isForQuestion: boolean): boolean {
  if (kind === 'create') return !isForQuestion && (NEEDED[resource] ?? []).some((field) => !isBlank(values?.[field]));
  // Only a node without assets can be deleted.
  return !(kind === 'delete' && resource === 'nodes');
}

const SCOPED_BY: Partial<Record<ResourceName, keyof AccessScope>> = {
  users: 'user',
  organisationMembers: 'user',
  assets: 'asset',
  remoteApps: 'application',
  databases: 'application',
  clusters: 'application',
};

/** One record that joins no group or node is reached by no further rule, so the rest need not be read. */
function scopeFor([write, another]: readonly Write[]): AccessScope {
  if (!write || another || write.kind === 'create') return {};
  const subject = SCOPED_BY[write.resource];
  const mayJoin = ['groups', 'nodes', 'nodes_display'].some((field) => touches(write, field));
  return subject && !mayJoin ? { [subject]: recordOf(write).id } : {};
}

async function excerptFrom<Name extends keyof Rows>(worker: ReviewWorker, list: Name): Promise<Excerpt<Rows[Name]>> {
  const { count, results } = await worker.page(list, { offset: 0, limit: FIRST_LINES });
  return { count, first: results, read: async (offset, limit) => (await worker.page(list, { offset, limit })).results };
}

const forecastAccess: Forecaster = async (all, { viewer, send, signal, isForQuestion }) => {
  const mattering = all.filter((write) => canMatter(write, isForQuestion));
  const writes = await withoutKeptMembers(mattering, send);
  if (writes.length === 0) return undefined;
  const worker = new ReviewWorker(signal);
  const snapshot = await readSnapshot(send, hasReviewApi(viewer), scopeFor(writes));
  const hasLoss = await worker.run('previewWrites', snapshot, await jsonFile({ writes }));
  const effects = await excerptFrom(worker, 'effects');
  const moves = await excerptFrom(worker, 'moves');
  return {
    content: <Effects worker={worker} effects={effects} moves={moves} />,
    question: hasLoss ? 'review:impact.question' : undefined,
  };
};

export default forecastAccess;
