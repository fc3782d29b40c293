import type { AccessScope } from '@contract/access/snapshot';
import { impactOf } from '@contract/access/impact';
import type { ResourceName } from '@contract/endpoints';
import { isBlank } from '@contract/api/json';
import { type Forecaster, touches, type Write } from '@kit/consequences/writes';
import { readSnapshot } from '../data/queries';
import { hasReviewApi } from '../data/reviewApi';
import { Effects } from './Effects';
import { snapshotAfter, movesBetween, subjectOf } from './snapshotAfter';
import { withoutKeptMembers } from './leaving';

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
  return subject && !mayJoin ? { [subject]: subjectOf(write) } : {};
}

const forecastAccess: Forecaster = async (all, { viewer, send, isForQuestion }) => {
  const mattering = all.filter((write) => canMatter(write, isForQuestion));
  const writes = await withoutKeptMembers(mattering, send);
  if (writes.length === 0) return undefined;
  const before = await readSnapshot(send, hasReviewApi(viewer), scopeFor(writes));
  const after = snapshotAfter(before, writes);
  const effects = impactOf(before, after);
  return {
    content: <Effects effects={effects} moves={movesBetween(before, after)} />,
    question: effects.some(({ direction }) => direction === 'loss') ? 'review:impact.question' : undefined,
  };
};

export default forecastAccess;
