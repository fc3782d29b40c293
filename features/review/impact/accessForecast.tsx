import type { Narrowing } from '@contract/access/estate';
import { impactOf } from '@contract/access/impact';
import type { ResourceName } from '@contract/endpoints';
import { isBlank } from '@contract/json';
import { type Forecaster, touches, type Write } from '@kit/consequences/writes';
import { readEstate } from '../data/queries';
import { hasReviewApi } from '../data/reviewApi';
import { Effects } from './Effects';
import { estateAfter, movesBetween, subjectOf } from './estateAfter';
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

const NARROWED_BY: Partial<Record<ResourceName, keyof Narrowing>> = {
  users: 'user',
  organisationMembers: 'user',
  assets: 'asset',
  remoteApps: 'application',
  databases: 'application',
  clusters: 'application',
};

/** One record that joins no group or node is reached by no further rule, so the rest need not be read. */
function narrowingFor([write, another]: readonly Write[]): Narrowing {
  if (!write || another || write.kind === 'create') return {};
  const subject = NARROWED_BY[write.resource];
  const mayJoin = ['groups', 'nodes', 'nodes_display'].some((field) => touches(write, field));
  return subject && !mayJoin ? { [subject]: subjectOf(write) } : {};
}

const forecastAccess: Forecaster = async (all, { viewer, send, isForQuestion }) => {
  const mattering = all.filter((write) => canMatter(write, isForQuestion));
  const writes = await withoutKeptMembers(mattering, send);
  if (writes.length === 0) return undefined;
  const before = await readEstate(send, hasReviewApi(viewer), narrowingFor(writes));
  const after = estateAfter(before, writes);
  const effects = impactOf(before, after);
  return {
    content: <Effects effects={effects} moves={movesBetween(before, after)} />,
    question: effects.some(({ direction }) => direction === 'loss') ? 'review:impact.question' : undefined,
  };
};

export default forecastAccess;
