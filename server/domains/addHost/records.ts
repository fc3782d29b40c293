// Finds or makes the records behind a host. One that exists is never changed, since other hosts and people rely on it.
import { GRANT_ACTION_FLAGS } from '@contract/access/grants';
import { HOST_PROTOCOL_PORTS } from '@contract/assets/protocols';
import { now } from '../../engine/fields/common';
import type { Stored } from '../../engine/models/tables';
import { allOf, equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { invalidField } from '../../engine/requests/errors';
import { sshPortOf } from '../hosts/connect';
import { assetGrants } from '../permissions/assetPermissions';
import type { HostSecret, NewHost } from './newHost';

/** Leaves room for a number within the limit of a name. */
const LONGEST_STEM = 120;

/** The same choice of "90 days", made again a little later, asks for nothing new. */
const SAME_END = 60 * 60 * 1000;

export interface Used<Item> {
  record: Item;
  isNew: boolean;
}

type Asset = Stored<'assets'>;
type SystemUser = Stored<'systemUsers'>;

function freeName(wanted: string, isTaken: (name: string) => unknown): string {
  const stem = wanted.slice(0, LONGEST_STEM);
  let name = stem;
  for (let number = 2; isTaken(name); number += 1) name = `${stem}-${number}`;
  return name;
}

/** The asset at this address, port and domain. Of several, the one with the wanted name. */
export function knownAsset({ host, port, domain, hostname }: NewHost, context: Context): Asset | undefined {
  const assets = context.records('assets');
  const same = assets.all({ ip: host, domain }).filter((asset) => sshPortOf(asset) === port);
  const namesake = hostname === undefined ? undefined : assets.named({ hostname });
  const known = same.find(({ id }) => id === namesake?.id) ?? same.find(({ is_active }) => is_active) ?? same[0];
  if (known?.is_active === false)
    throw invalidField('address', context.t('addHost.deactivated', { name: known.hostname }));
  if (namesake && !known) throw invalidField('hostname', context.t('invalid.taken'));
  return known;
}

/** A new one gets no privileged user, without which nothing is pushed to it and no plan changes its passwords. */
export function ensureAsset(newHost: NewHost, context: Context): Used<Asset> {
  const known = knownAsset(newHost, context);
  if (known) return { record: known, isNew: false };
  const assets = context.records('assets');
  const { host, port, domain, platform, node } = newHost;
  // An SSH client could not name a host that has a colon in its name.
  const stem = (port === HOST_PROTOCOL_PORTS.ssh ? host : `${host}-${port}`).replace(/:+/g, '-').replace(/^-/, 'ip6-');
  const record = assets.create({
    hostname: newHost.hostname ?? freeName(stem, (hostname) => assets.named({ hostname })),
    ip: host,
    protocols: [`ssh/${port}`],
    platform,
    domain,
    nodes: node ? [node] : [],
  });
  return { record, isNew: true };
}

function holdsOnly(secret: HostSecret, { password, private_key, key_fingerprint }: SystemUser): boolean {
  if ('key' in secret) return !password && key_fingerprint === secret.keyFingerprint;
  return !private_key && password?.reveal() === secret.password.reveal();
}

/**
 * Reuses only a system user that would sign in exactly as the test did, and that pushes nothing. The secret stays the
 * system user's: stored with the machine's account, it would also serve whoever holds another one of that username.
 */
export function ensureSystemUser(
  newHost: NewHost,
  secret: HostSecret,
  asset: Asset,
  context: Context,
): Used<SystemUser> {
  const { username } = newHost;
  const systemUsers = context.records('systemUsers');
  const plain = { protocol: 'ssh', type: 'common', login_mode: 'auto', auto_push: false, su_enabled: false } as const;
  const signsInAs = (each: SystemUser): string =>
    context.records('accounts').first({ asset: asset.id, systemuser: each.id })?.username || each.username;
  const known = systemUsers
    .all({ ...plain, username })
    .find((each) => holdsOnly(secret, each) && signsInAs(each) === username);
  if (known) return { record: known, isNew: false };
  const isTaken = (name: string): unknown => systemUsers.named({ name });
  const name = freeName(isTaken(username) ? `${username}-${asset.hostname}` : username, isTaken);
  const secrets = 'key' in secret ? { private_key: secret.key, password: secret.passphrase } : secret;
  const record = systemUsers.create({ ...plain, name, username, ...secrets });
  // The passphrase is kept with the key. As a password it would be sent to a host that refuses the key.
  if ('key' in secret) systemUsers.set(record, { password: null });
  return { record, isNew: true };
}

const isSameSet = (left: readonly string[], right: readonly string[]): boolean =>
  left.toSorted().join() === right.toSorted().join();

/** A rule of its own for this host: to widen another would give its people this host, or these people its hosts. */
export function ensurePermission(
  { users, groups, expires, username }: NewHost,
  asset: Asset,
  systemUser: SystemUser,
  context: Context,
): Used<Stored<'assetPermissions'>> {
  const rules = context.records('assetPermissions');
  const joinsBoth = allOf([
    assetGrants.isLive(context),
    assetGrants.has('assets', equals('asset', asset.id)),
    assetGrants.has('system_users', equals('systemuser', systemUser.id)),
  ]);
  const known = rules
    .all(joinsBoth)
    .filter((rule) => !rule.is_emergency && (rule.actions & GRANT_ACTION_FLAGS.connect) !== 0)
    .filter((rule) => isSameSet(rule.users, users) && isSameSet(rule.user_groups, groups))
    .find((rule) => rule.date_expired >= expires - SAME_END);
  if (known) return { record: known, isNew: false };
  const record = rules.create({
    name: freeName(`${username}@${asset.hostname}`, (name) => rules.named({ name })),
    users,
    user_groups: groups,
    assets: [asset.id],
    system_users: [systemUser.id],
    date_start: now(context),
    date_expired: expires,
  });
  return { record, isNew: true };
}
