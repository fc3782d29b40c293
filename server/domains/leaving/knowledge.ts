import { readPrivateKey } from '../../adapters/sshKeys';
import type { Stored } from '../../engine/models/tables';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import type { Secret } from '../../storage/vault';
import { wholeSite } from '../common/beyondScope';
import { claimFor } from '../hosts/logins';
import { machineOfAsset } from '../secrets/machines';
import { findAccount } from '../secrets/store';
import type { Case } from './models';
import { readKeyLine } from './survey';

export interface Stay {
  account: string;
  from: number;
  to: number;
}

/** What Gatehouse knows of a leaver on one host. */
export interface Knowledge {
  username: string;
  /** `shared` where a system user or a gateway signs in under their name. */
  ownAccount: 'personal' | 'sameName' | 'shared';
  /** Fingerprints. */
  theirKeys: ReadonlySet<string>;
  otherKeys: ReadonlySet<string>;
  stays: readonly Stay[];
  /** Their commands there that hold a key. */
  typed: readonly string[];
}

interface KeyHolder {
  public_key?: Secret | null;
  private_key?: Secret | null;
}

function fingerprintsIn(holders: readonly KeyHolder[]): string[] {
  return holders.flatMap(({ public_key, private_key }) => {
    const line = public_key?.reveal() ?? (private_key && readPrivateKey(private_key.reveal())?.publicKey);
    return readKeyLine(line ?? '')?.fingerprint ?? [];
  });
}

/** Those of Gatehouse and of other users. Any organisation may have a record for the same machine. */
export function keysOfOthers(userId: string, context: Context): Set<string> {
  const site = wholeSite(context);
  return new Set([
    ...fingerprintsIn(site.records('systemUsers').all(sql`private_key is not null`)),
    ...fingerprintsIn(site.records('gateways').all(sql`private_key is not null`)),
    ...fingerprintsIn(
      site.records('publicKeys').all(sql`owner in (select id from users where is_active and id != ${userId})`),
    ),
  ]);
}

function keysOfMachine(asset: Stored<'assets'>, context: Context): string[] {
  const site = wholeSite(context);
  const accounts = site.records('machineAccounts').select('id', { address: asset.ip });
  const versions = site
    .records('secretVersions')
    .all(sql`account in (${accounts}) and kind = 'private_key' and state != 'earlier'`);
  return fingerprintsIn(versions.map(({ public_key, value }) => ({ public_key, private_key: value })));
}

function kindOfAccount(username: string, asset: Stored<'assets'>, home: Context): Knowledge['ownAccount'] {
  const site = wholeSite(home);
  const isNamed = site.records('accounts').any(sql`asset in (${site.records('assets').select('id', { ip: asset.ip })})
    and exists (select 1 from system_users as holder where holder.id = systemuser and not holder.username_same_with_user
      and coalesce(nullif(accounts.username, ''), holder.username) = ${username})`);
  const purpose = findAccount(home, { machine: machineOfAsset(asset), username })?.purpose;
  if (isNamed ?? site.records('gateways').any({ ip: asset.ip, username }) ?? purpose === 'service') return 'shared';
  return purpose === 'personal' ? 'personal' : 'sameName';
}

function staysOn(record: Case, asset: Stored<'assets'>, home: Context): Stay[] {
  const sessions = home.records('sessions').from({ user_id: record.user, asset_id: asset.id, is_success: true });
  const accountOf = (id: string, label: string): string =>
    home.remember(`leaversAccount/${asset.id}/${id}/${label}`, () => {
      const systemUser = home.lookup('systemUsers', id);
      // The session names the account where its system user does not.
      const named = label === systemUser?.name ? undefined : /\(([^()]+)\)$/.exec(label)?.[1];
      return named ?? (systemUser ? claimFor(home, asset, systemUser, record.username).account.username : '');
    });
  return home.services.database
    .all(sql`select system_user_id, system_user, date_start, date_end ${sessions}`)
    .map((session) => ({
      account: accountOf(String(session.system_user_id), String(session.system_user)),
      from: Number(session.date_start),
      to: Number(session.date_end ?? record.date_created),
    }));
}

export function knowledgeOf(
  record: Case,
  asset: Stored<'assets'>,
  others: ReadonlySet<string>,
  home: Context,
): Knowledge {
  const theirs = sql`user_id = ${record.user} and asset_id = ${asset.id} and instr(input, 'AAAA') > 0`;
  return {
    username: record.username,
    ownAccount: kindOfAccount(record.username, asset, home),
    theirKeys: new Set(record.fingerprints),
    otherKeys: new Set([...others, ...keysOfMachine(asset, home)]),
    stays: staysOn(record, asset, home),
    typed: home.services.database.column(home.records('commands').select('input', theirs)).map(String),
  };
}
