import type { HostCheck, UsedRecord } from '@contract/endpoints/addHost';
import { formatWireTime } from '@contract/time/datetime';
import { now } from '../../engine/fields/common';
import { text } from '../../engine/fields/scalars';
import { allOf, equals } from '../../engine/queries/conditions';
import { parseBody } from '../../engine/records/input';
import type { Context } from '../../engine/requests/context';
import { defineOperation } from '../../engine/requests/route';
import { admin } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { rootNodeOf } from '../assets/nodePaths';
import { addressOf } from '../hosts/failure';
import { pinnedKey } from '../hosts/hostKeys';
import { accessTo } from '../permissions/access';
import { reachesNodes } from '../permissions/assetPermissions';
import { readHostKey, refuseOtherPin, testLogin } from './contact';
import { ensureAsset, ensurePermission, ensureSystemUser, knownAsset, type Used } from './records';
import { openSecret, readNewHost, type NewHost, newHostFields } from './newHost';

const MOST_NAMES = 5;

const acceptedKey = { fingerprint: text({ required: true, max: 128 }) };

/** A rule that has yet to start counts too. */
function inheritedRules({ node }: NewHost, context: Context): HostCheck['inherited'] {
  const rules = context.records('assetPermissions');
  const covering = allOf([
    sql`asset_permissions.is_active and asset_permissions.date_expired > ${now(context)}`,
    reachesNodes(equals('nodes.id', node ?? rootNodeOf(context).id), context),
  ]);
  return { count: rules.count(covering), names: rules.all(covering, { limit: MOST_NAMES }).map(({ name }) => name) };
}

export const checkHost = defineOperation('checkHost', {
  rule: admin,
  takes: { body: newHostFields },
  async prepare(context) {
    const newHost = readNewHost(context);
    return readHostKey(context, newHost, openSecret(newHost, context));
  },
  run(context, { type, fingerprint }) {
    const newHost = readNewHost(context);
    refuseOtherPin(context, newHost, fingerprint);
    const known = knownAsset(newHost, context);
    return {
      address: addressOf(newHost),
      key_type: type,
      fingerprint,
      is_pinned: pinnedKey(context, newHost) !== undefined,
      known_as: known?.hostname ?? null,
      inherited: known ? { count: 0, names: [] } : inheritedRules(newHost, context),
    };
  },
});

function presented({ record, isNew }: Used<{ id: string }>, name: string): UsedRecord {
  return { id: record.id, name, is_new: isNew };
}

export const addHost = defineOperation('addHost', {
  rule: admin,
  takes: { body: { ...newHostFields, ...acceptedKey } },
  async prepare(context) {
    const newHost = readNewHost(context);
    const { fingerprint } = parseBody(acceptedKey, context);
    refuseOtherPin(context, newHost, fingerprint);
    const secret = openSecret(newHost, context);
    return { secret, hostKey: await testLogin(context, newHost, secret, fingerprint) };
  },
  run(context, { secret, hostKey: { type, fingerprint } }) {
    // Read again: a person, the node or the pin may have changed while the host was answering.
    const newHost = readNewHost(context);
    const { host: address, port, domain } = newHost;
    refuseOtherPin(context, newHost, fingerprint);
    if (!pinnedKey(context, newHost))
      context.records('hostKeys').create({ service: 'ssh', address, port, domain, key_type: type, fingerprint });
    const asset = ensureAsset(newHost, context);
    const systemUser = ensureSystemUser(newHost, secret, asset.record, context);
    const permission = ensurePermission(newHost, asset.record, systemUser.record, context);
    const verified = { connectivity: 'ok', date_verified: now(context) } as const;
    if (asset.isNew) context.records('assets').set(asset.record, verified);
    context.records('accounts').setAll({ asset: asset.record.id, systemuser: systemUser.record.id }, verified);
    const { logins } = accessTo(context, context.caller.id, asset.record.id);
    return {
      asset: presented(asset, asset.record.hostname),
      system_user: presented(systemUser, systemUser.record.name),
      permission: presented(permission, permission.record.name),
      date_expired: formatWireTime(permission.record.date_expired, context.request.zone),
      can_connect: logins.some((login) => login.systemUser.id === systemUser.record.id),
    };
  },
});
