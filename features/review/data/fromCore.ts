import { UNUSED_DAYS, type Usage } from '@contract/access/findings';
import {
  applicationGrantOf,
  applicationOf,
  approvalRuleOf,
  assetGrantOf,
  assetOf,
  type KeysOf,
  personOf,
  systemUserOf,
} from '@contract/access/coreRows';
import type { AccessScope, AccessSnapshot, LastUse } from '@contract/access/snapshot';
import { isObject } from '@contract/api/json';
import type { ResourceName, RowOf } from '@contract/endpoints';
import { isApiError } from '@store/apiError';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';
import { readAll } from './readAll';
import { timeOf } from '@contract/time/timeOf';
import { mapInTurns } from './turns';

// Puts a snapshot together from the ordinary endpoints, which only an admin may read.

const DAY = 24 * 60 * 60 * 1000;

export async function snapshotFromCore(send: Send, scope: AccessScope): Promise<AccessSnapshot> {
  const { user, asset, application } = scope;
  const time = Date.now();
  const some = async <Name extends ResourceName>(resource: Name, id: string | undefined): Promise<RowOf<Name>[]> =>
    id ? [await send(resourceApi(resource).get, { id })] : readAll(send, resource);
  const [people, groups, nodes, assets, applications, systemUsers, ofAssets, ofApplications, approvals, signInRules] =
    await Promise.all([
      // Those whom some rule of the asset names, in whatever state, are all that can matter to it.
      asset && !user ? readAll(send, 'assetUsers', { asset }) : some('users', user),
      readAll(send, 'groups'),
      application ? [] : readAll(send, 'nodes'),
      application ? [] : some('assets', asset),
      asset ? [] : some('applications', application),
      readAll(send, 'systemUsers'),
      application ? [] : readAll(send, 'assetPermissions', { user_id: user, asset_id: asset }),
      asset ? [] : readAll(send, 'applicationPermissions', { user_id: user, application_id: application }),
      application ? [] : readAll(send, 'assetLoginRules'),
      user ? readAll(send, 'loginRules', { user }) : [],
    ]);
  const keys = new Map(nodes.map(({ id, key }) => [id, key]));
  const keysOf: KeysOf = (ids) => ids.flatMap((id) => keys.get(id) ?? []);
  const usage = scope.evidence ? await usageFromCore(send) : undefined;
  return {
    time,
    ...(usage && { lastUses: usage.pairs, usesKnownSince: Math.max(usage.knownSince, time - UNUSED_DAYS * DAY) }),
    heedsFirstRule: true,
    people: await mapInTurns(people, personOf),
    groups: groups.map(({ id, name }) => ({ id, name })),
    nodes: nodes.map(({ id, key, full_value: path }) => ({ id, key, path })),
    targets: [...(await mapInTurns(assets, (row) => assetOf(row, keysOf))), ...applications.map(applicationOf)],
    systemUsers: systemUsers.map(systemUserOf),
    grants: [
      ...(await mapInTurns(ofAssets, (row) => assetGrantOf(row, keysOf))),
      ...(await mapInTurns(ofApplications, applicationGrantOf)),
    ],
    approvalRules: approvals.map(approvalRuleOf),
    signInRules,
  };
}

/** Only a system admin may read how long a core keeps sessions. For others, an old session is the proof. */
async function sessionsKnownSince(send: Send, longAgo: number): Promise<number> {
  const older = { date_to: new Date(longAgo).toISOString(), limit: 1 };
  if ((await send(resourceApi('sessions').list, { parameters: older })).count > 0) return 0;
  const cleaning = await send(operationApi('settings'), { parameters: { category: 'clean' } }).catch(
    (error: unknown) => {
      if (isApiError(error) && error.status === 403) return undefined;
      throw error;
    },
  );
  return Date.now() - Number(cleaning?.TERMINAL_SESSION_KEEP_DURATION ?? 0) * DAY;
}

export async function usageFromCore(send: Send): Promise<Omit<Usage, 'pairs'> & { pairs: LastUse[] }> {
  const longAgo = Date.now() - UNUSED_DAYS * DAY;
  const period = { date_from: new Date(longAgo).toISOString() };
  const [sessions, live, batches, knownSince] = await Promise.all([
    readAll(send, 'sessions', period),
    readAll(send, 'sessions', { is_finished: 0 }),
    readAll(send, 'batchCommandLogs', period),
    sessionsKnownSince(send, longAgo),
  ]);
  const succeeded = [...sessions, ...live].filter((session) => session.is_success);
  const connections = await mapInTurns(succeeded, (session) => ({
    user: session.user_id,
    target: session.asset_id,
    time: timeOf(session.date_start),
  }));
  // A command that a filter stopped has an error in place of the hosts' results.
  const commands = batches
    .filter(({ result }) => !isObject(result) || typeof result.error !== 'string')
    .flatMap(({ user, hosts, date_start }) =>
      user ? hosts.map((target) => ({ user, target, time: timeOf(date_start) })) : [],
    );
  return { pairs: [...connections, ...commands], knownSince };
}
