import { HOST_PROTOCOLS } from '@contract/assets/protocols';
import type { Context } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { claimOfGateway } from './claims';
import {
  type AccountName,
  addressOfMachine,
  type Machine,
  machineKey,
  machineOfApplication,
  machineOfAsset,
  machinesOfGateway,
} from './machines';
import { isSameSecret, type MachineAccount, type SecretVersion } from './models';
import { ensureAccount, findAccount, versionsOf } from './store';

type State = SecretVersion['state'];

/** Which of two secrets of one kind leads. The other is still tried, unless it is a mere copy, which never is. */
function settle(context: Context, arriving: SecretVersion, rival: SecretVersion | undefined, isTaken: boolean): State {
  const behind = ({ origin }: SecretVersion): State => (origin === 'shared' ? 'earlier' : 'unconfirmed');
  if (isTaken) return behind(arriving);
  if (!rival) return 'current';
  if (arriving.origin === 'shared' || (rival.origin !== 'shared' && rival.date_created >= arriving.date_created))
    return behind(arriving);
  context.records('secretVersions').set(rival, { state: behind(rival) });
  return 'current';
}

/**
 * Nothing tells a machine that moved from a record that now means another one. So the account is copied, and the
 * original stays where it was. `isTaken` says that another record stands for the new place, whose secrets go on leading.
 */
function copyAccount(context: Context, source: MachineAccount, to: AccountName, isTaken: boolean): void {
  const { provenance, provenance_key, purpose, version, date_updated } = source;
  const known = findAccount(context, to);
  const target = ensureAccount(context, to, {
    ...(!known && { version, date_updated }),
    ...((known?.provenance ?? 'found') === 'found' && { provenance, provenance_key }),
    ...((known?.purpose ?? 'unknown') === 'unknown' && { purpose }),
  });
  const present = versionsOf(context, target);
  for (const copied of versionsOf(context, source).reverse()) {
    const isLive = copied.state !== 'earlier';
    if (present.some((each) => (!isLive || each.state !== 'earlier') && isSameSecret(each, copied))) continue;
    const rival = present.find(({ kind, state }) => kind === copied.kind && state === 'current');
    const state = copied.state === 'current' ? settle(context, copied, rival, isTaken) : copied.state;
    context.records('secretVersions').insert({ ...copied, id: undefined, account: target.id, state });
  }
  context.records('machineAccounts').set(source, { moved_to: addressOfMachine(to.machine) });
}

/** `machinesAt` gives the machines of all records that may stand for the new place, the edited one's left out. */
function follow(context: Context, from: Machine, to: Machine, machinesAt: () => Machine[]): void {
  const hasMoved = machineKey(from) !== machineKey(to);
  if (!hasMoved && from.name === to.name) return;
  const records = context.records('machineAccounts');
  for (const account of records.all({ address: from.address, port: from.port, domain: from.domain })) {
    // Port 0 stands for every protocol that an asset lacks.
    if (from.port === 0 && account.protocol !== from.protocol) continue;
    if (hasMoved) {
      const isTaken = machinesAt().some((machine) => machineKey(machine) === machineKey(to));
      copyAccount(context, account, { machine: to, username: account.username }, isTaken);
    } else records.set(account, { machine_name: to.name });
  }
}

/** Lets the secrets follow an asset whose address, ports or domain have changed. */
export function followAsset(context: Context, before: Stored<'assets'>, after: Stored<'assets'>): void {
  // One look in place of one for each protocol, since a bulk write may rename thousands.
  if (!context.records('machineAccounts').any({ address: machineOfAsset(before).address })) return;
  const others = (): Stored<'assets'>[] =>
    context
      .records('assets')
      .all({ ip: after.ip })
      .filter(({ id }) => id !== after.id);
  for (const protocol of HOST_PROTOCOLS) {
    const machinesAt = (): Machine[] => others().map((asset) => machineOfAsset(asset, protocol));
    follow(context, machineOfAsset(before, protocol), machineOfAsset(after, protocol), machinesAt);
  }
}

export function followApplication(
  context: Context,
  before: Stored<'applications'>,
  after: Stored<'applications'>,
): void {
  const others = (): Stored<'applications'>[] => context.records('applications').all(sql`id != ${after.id}`);
  follow(context, machineOfApplication(before), machineOfApplication(after), () => others().map(machineOfApplication));
}

export function followGateway(context: Context, before: Stored<'gateways'>, after: Stored<'gateways'>): void {
  const { account: from } = claimOfGateway(before, context);
  const machines = machinesOfGateway(after);
  const account = findAccount(context, from);
  if (!account || machines.map(machineKey).includes(machineKey(from.machine))) return;
  const to = { machine: machines[0], username: account.username };
  copyAccount(context, account, to, context.records('assets').count({ ip: after.ip }) > 0);
}

/** What a deleted domain held is reached directly from then on. */
export function followOutOfDomain(context: Context, domain: string): void {
  for (const asset of context.records('assets').all({ domain }))
    followAsset(context, asset, { ...asset, domain: null });
  for (const app of context.records('applications').all({ domain }))
    followApplication(context, app, { ...app, domain: null });
}
