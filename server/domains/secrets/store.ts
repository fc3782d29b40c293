import type { Context } from '../../engine/requests/context';
import { now } from '../../engine/fields/common';
import { type FieldChanges, logOperation } from '../../engine/records/operationLog';
import type { Values } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { type AccountName, machineOfAsset } from './machines';
import {
  isOwn,
  isSameSecret,
  type MachineAccount,
  machineAccounts,
  type SecretKind,
  type SecretValue,
  type SecretVersion,
} from './models';

type Origin = SecretVersion['origin'];

export function findAccount(context: Context, { machine, username }: AccountName): MachineAccount | undefined {
  const { org_id, address, port, domain } = machine;
  return context.within(org_id).records('machineAccounts').first({ address, port, domain, username });
}

/** Finds or adds the account, and notes what its machine is called now. */
export function ensureAccount(
  context: Context,
  name: AccountName,
  values: Values<'machineAccounts'> = {},
): MachineAccount {
  const { org_id, address, port, domain, protocol, name: machine_name } = name.machine;
  const records = context.within(org_id).records('machineAccounts');
  const noted = { machine_name, domain_name: context.describe('domains', domain), moved_to: '', ...values };
  const account = findAccount(context, name);
  if (!account) {
    const purpose = name.username === 'root' ? 'service' : 'unknown';
    return records.insert({ address, port, domain, protocol, username: name.username, purpose, ...noted });
  }
  records.set(account, noted);
  return { ...account, ...noted };
}

/** Newest first. */
export const versionsOf = (context: Context, { id, org_id }: MachineAccount): SecretVersion[] =>
  context.within(org_id).records('secretVersions').all({ account: id });

/** The current and the unconfirmed ones, newest first. */
export const liveVersionsOf = (context: Context, { id, org_id }: MachineAccount): SecretVersion[] =>
  context
    .within(org_id)
    .records('secretVersions')
    .all(sql`account = ${id} and state != 'earlier'`);

export const currentVersion = (
  context: Context,
  { id, org_id }: MachineAccount,
  kind: SecretKind,
): SecretVersion | undefined =>
  context.within(org_id).records('secretVersions').first({ account: id, kind, state: 'current' });

function addVersion(
  context: Context,
  account: MachineAccount,
  { kind, value, passphrase, public_key }: SecretValue,
  facts: Pick<SecretVersion, 'origin' | 'state'>,
): SecretVersion {
  const records = context.within(account.org_id).records('secretVersions');
  return records.insert({ account: account.id, kind, value, passphrase, public_key, ...facts });
}

function makeEarlier(context: Context, version: SecretVersion): void {
  const records = context.within(version.org_id).records('secretVersions');
  records.set(version, { state: 'earlier', date_replaced: now(context) });
}

function countChange(context: Context, { id, org_id }: MachineAccount, step: number): void {
  const records = context.within(org_id).records('machineAccounts');
  const account = records.get(id);
  records.set(account, { version: account.version + step, date_updated: now(context) });
}

/** The entry is also found by each asset that stands for the machine. */
export function logChange(context: Context, account: MachineAccount, changes: FieldChanges): void {
  const assets = context
    .records('assets')
    .all({ ip: account.address, domain: account.domain || null })
    .filter((asset) => machineOfAsset(asset, account.protocol).port === account.port)
    .map(({ id }) => id);
  logOperation(context, machineAccounts, 'update', account, changes, assets);
}

/** Makes it the account's secret of its kind. The one before is kept. */
export function storeSecret(context: Context, account: MachineAccount, secret: SecretValue, origin: Origin): void {
  const current = currentVersion(context, account, secret.kind);
  if (current && isSameSecret(current, secret)) {
    if (origin !== 'shared' && !isOwn(current))
      context.within(account.org_id).records('secretVersions').set(current, { origin });
    return;
  }
  if (current) makeEarlier(context, current);
  addVersion(context, account, secret, { origin, state: 'current' });
  countChange(context, account, current || origin === 'typed' ? 1 : 0);
}

/**
 * A new secret is committed like this before the machine hears of it, while the account keeps its old one. Sign-ins
 * try both, so whenever the server dies, the one that works is stored.
 */
export const addUnconfirmed = (
  context: Context,
  account: MachineAccount,
  secret: SecretValue,
  origin: Origin = 'plan',
): SecretVersion => addVersion(context, account, secret, { origin, state: 'unconfirmed' });

/** The machine has taken it, so it becomes the account's secret, and older ones of its kind are void. */
export function confirmSecret(context: Context, { id, org_id, kind }: SecretVersion): void {
  const home = context.within(org_id);
  const pending = home.records('secretVersions').find(id);
  if (pending?.state !== 'unconfirmed') return;
  const account = home.records('machineAccounts').get(pending.account);
  for (const other of liveVersionsOf(home, account)) {
    if (other.kind === kind && (other.state === 'current' || Number(other.id) < Number(id))) makeEarlier(home, other);
  }
  home.records('secretVersions').set(pending, { state: 'current' });
  countChange(home, account, 1);
  logChange(home, account, { [kind]: { secret: true } });
}

/** The machine has shown that it never took it. */
export function discardUnconfirmed(context: Context, { id, org_id }: SecretVersion): void {
  context.within(org_id).records('secretVersions').erase({ id, state: 'unconfirmed' });
}
