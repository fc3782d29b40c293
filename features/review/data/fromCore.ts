import { parseWireTime } from '@contract/time/datetime';
import {
  type ApprovalRule,
  type AccessSnapshot,
  type Grant,
  type AccessScope,
  type Person,
  protocolNames,
  type SignInRule,
  type SystemUser,
  type Target,
  type TargetKind,
} from '@contract/access/snapshot';
import { UNUSED_DAYS, type Usage } from '@contract/access/findings';
import { protocolFor } from '@contract/assets/applications';
import type { ResourceName } from '@contract/endpoints';
import { flagsOf, GRANT_ACTION_FLAGS } from '@contract/access/grants';
import type { Parameters } from '@contract/api/http';
import { type Json, type JsonObject, type Row, textOf, textsOf, valueAt } from '@contract/api/json';
import { isApiError } from '@store/apiError';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';

// Puts a snapshot together from the ordinary endpoints, which only an admin may read.

const PAGE_SIZE = 1000;
const DAY = 24 * 60 * 60 * 1000;

export const timeOf = (value: Json | undefined, otherwise = 0): number =>
  parseWireTime(textOf(value))?.toMillis() ?? otherwise;

/** A row that is added meanwhile pushes another onto the next page too, so rows are kept by id. */
export async function readAll(send: Send, resource: ResourceName, parameters: Parameters = {}): Promise<Row[]> {
  const rows = new Map<string, Row>();
  for (let offset = 0; ;) {
    const page = await send(resourceApi(resource).list, { parameters: { ...parameters, offset, limit: PAGE_SIZE } });
    for (const row of page.results) rows.set(textOf(row.id), row);
    offset += page.results.length;
    if (!page.next || page.results.length === 0) return [...rows.values()];
  }
}

const named = ({ id, name }: Row): { id: string; name: string } => ({ id: textOf(id), name: textOf(name) });

const personOf = (row: Row): Person => ({
  ...named(row),
  username: textOf(row.username),
  isActive: row.is_active === true,
  isLockedOut: row.login_blocked === true,
  joined: timeOf(row.date_joined),
  expires: timeOf(row.date_expired, Number.MAX_SAFE_INTEGER),
  groups: textsOf(row.groups),
});

const systemUserOf = (row: Row): SystemUser => ({
  ...named(row),
  username: textOf(row.username),
  isDynamic: row.username_same_with_user === true,
  isManual: row.login_mode === 'manual',
  protocol: textOf(row.protocol),
  priority: Number(row.priority),
});

function keyFinder(nodes: AccessSnapshot['nodes']): (ids: Json | undefined) => string[] {
  const keys = new Map(nodes.map(({ id, key }) => [id, key]));
  return (ids) => textsOf(ids).flatMap((id) => keys.get(id) ?? []);
}

function grantReader(kind: TargetKind, nodes: AccessSnapshot['nodes']): (row: Row) => Grant {
  const keysOf = keyFinder(nodes);
  return (row) => ({
    ...named(row),
    kind,
    isActive: row.is_active === true,
    created: timeOf(row.date_created),
    starts: timeOf(row.date_start),
    ends: timeOf(row.date_expired),
    actions: kind === 'asset' ? flagsOf(textsOf(row.actions)) : GRANT_ACTION_FLAGS.connect,
    users: textsOf(row.users),
    groups: textsOf(row.user_groups),
    targets: textsOf(kind === 'asset' ? row.assets : row.applications),
    nodes: keysOf(row.nodes),
    systemUsers: textsOf(row.system_users),
  });
}

/** It has no `accountNames`, since a core's login rules do not go by the username of an asset's own account. */
function targetReader(kind: TargetKind, nodes: AccessSnapshot['nodes']): (row: Row) => Target {
  const keysOf = keyFinder(nodes);
  return (row) => ({
    kind,
    id: textOf(row.id),
    organisation: textOf(row.org_id),
    nodes: keysOf(row.nodes),
    isActive: row.is_active !== false,
    ...(kind === 'asset'
      ? { name: textOf(row.hostname), address: textOf(row.ip), protocols: protocolNames(textsOf(row.protocols)) }
      : { name: textOf(row.name), address: textOf(row.type), protocols: [protocolFor(textOf(row.type))] }),
  });
}

function approvalRuleOf(row: Row): ApprovalRule {
  const list = (path: string): string[] => textsOf(valueAt(row, path));
  return {
    ...named(row),
    organisation: textOf(row.org_id),
    isActive: row.is_active === true,
    priority: Number(row.priority),
    usernames: list('users.username_group'),
    hostnames: list('assets.hostname_group'),
    addresses: list('assets.ip_group'),
    systemUserNames: list('system_users.name_group'),
    systemUsernames: list('system_users.username_group'),
    protocols: list('system_users.protocol_group'),
    reviewers: list('reviewers'),
  };
}

export async function snapshotFromCore(send: Send, { user, asset, application }: AccessScope): Promise<AccessSnapshot> {
  const time = Date.now();
  const some = async (resource: ResourceName, id: string | undefined): Promise<Row[]> =>
    id ? [await send(resourceApi(resource).get, { id })] : readAll(send, resource);
  const [people, groups, nodeRows, assets, applications, systemUsers, ofAssets, ofApplications, approvals, signIns] =
    await Promise.all([
      some('users', user),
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
  const nodes = nodeRows.map((row) => ({ id: textOf(row.id), key: textOf(row.key), path: textOf(row.full_value) }));
  return {
    time,
    heedsFirstRule: true,
    people: people.map(personOf),
    groups: groups.map(named),
    nodes,
    targets: [...assets.map(targetReader('asset', nodes)), ...applications.map(targetReader('application', nodes))],
    systemUsers: systemUsers.map(systemUserOf),
    grants: [...ofAssets.map(grantReader('asset', nodes)), ...ofApplications.map(grantReader('application', nodes))],
    approvalRules: approvals.map(approvalRuleOf),
    signInRules: signIns as SignInRule[],
  };
}

/** Only a system admin may read how long a core keeps sessions. For others, an old session is the proof. */
async function sessionsKnownSince(send: Send, longAgo: number): Promise<number> {
  const older = { date_to: new Date(longAgo).toISOString(), limit: 1 };
  if ((await send(resourceApi('sessions').list, { parameters: older })).count > 0) return 0;
  const cleaning = await send(operationApi('settings'), { parameters: { category: 'clean' } }).catch(
    (error: unknown): JsonObject => {
      if (isApiError(error) && error.status === 403) return {};
      throw error;
    },
  );
  return Date.now() - Number(cleaning.TERMINAL_SESSION_KEEP_DURATION ?? 0) * DAY;
}

export async function usageFromCore(send: Send): Promise<Usage> {
  const longAgo = Date.now() - UNUSED_DAYS * DAY;
  const period = { date_from: new Date(longAgo).toISOString() };
  const [sessions, live, batches, knownSince] = await Promise.all([
    readAll(send, 'sessions', period),
    readAll(send, 'sessions', { is_finished: 0 }),
    readAll(send, 'batchCommandLogs', period),
    sessionsKnownSince(send, longAgo),
  ]);
  const connections = [...sessions, ...live]
    .filter((session) => session.is_success !== false)
    .map((session) => ({ user: textOf(session.user_id), target: textOf(session.asset_id) }));
  // A command that a filter stopped has an error in place of the hosts' results.
  const commands = batches
    .filter((batch) => typeof valueAt(batch, 'result.error') !== 'string')
    .flatMap((batch) => textsOf(batch.hosts).map((target) => ({ user: textOf(batch.user), target })));
  return { pairs: [...connections, ...commands], knownSince };
}
