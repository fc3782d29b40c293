import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { foldName } from '@contract/text/names';
import type { Stored } from '../../../engine/models/tables';
import { isIn } from '../../../engine/queries/conditions';
import type { Context } from '../../../engine/requests/context';
import { partsOf } from '../../../engine/requests/longAnswers';
import { sql } from '../../../storage/sql';
import { acrossCallersOrganisations } from '../../common/beyondScope';
import { GrantedAccess } from '../../permissions/grantedAccess';
import { sshHostsOf } from '../picker/hosts';
import { accountsOn, accountWord, isPlainWord } from '../targets';
import { printable } from '../words';
import type { Entrance } from './entrance';

const PICKER = 'gatehouse';
const HOSTS_AT_ONCE = 50;

type Host = Pick<Stored<'assets'>, 'id' | 'hostname' | 'ip'>;

/** OpenSSH would rewrite it as an address: `10.1` becomes `10.0.0.1`. */
const looksNumeric = (name: string): boolean => /^(0x[\da-f]+|\d+)(\.(0x[\da-f]+|\d+))*$/i.test(name);

/** The hostname with nothing in it that OpenSSH takes for a pattern, a separator or an option. */
const tamed = ({ hostname }: Host): string =>
  hostname.replace(/[^\p{L}\p{N}_.-]+/gu, '-').replace(/^[.-]+|[.-]+$/g, '');

function countsOf(names: readonly string[]): (name: string) => number {
  const counts = new Map<string, number>();
  for (const name of names.map(foldName)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return (name) => counts.get(foldName(name)) ?? 0;
}

/** For each host: what the user types, and what the listener is asked for. Neither is another host's too. */
function namerOf(
  hosts: readonly Host[],
  reserved: readonly string[],
): (host: Host) => { alias: string; asked: string } {
  const aliases = countsOf([...reserved, ...hosts.map(tamed)]);
  const hostnames = countsOf([...reserved, ...hosts.map(({ hostname }) => hostname)]);
  const meanings = countsOf(hosts.flatMap(({ id, hostname, ip }) => [...new Set([id, hostname, ip])]));
  return (host) => {
    const { id, hostname } = host;
    const alias = tamed(host);
    const isClear = isPlainWord(hostname) && !looksNumeric(hostname) && meanings(hostname) === 1;
    // A host that is really called so keeps the name, whichever other one's is tamed into it.
    const isOwn = alias === hostname ? hostnames(alias) === 1 : alias !== '' && aliases(alias) === 1;
    return { alias: isOwn ? alias : `${alias || 'host'}-${id.slice(-8)}`, asked: isClear ? hostname : id };
  };
}

const block = (patterns: readonly string[], lines: readonly string[]): string =>
  `\nHost ${patterns.join(' ')}\n${lines.map((line) => `  ${line}\n`).join('')}`;

/** An OpenSSH configuration for all of the caller's hosts. Its parts are worked out after the request's transaction. */
export async function* configParts(context: Context, entrance: Entrance): AsyncGenerator<string> {
  const { t, request, services } = context;
  const { host, port, user, hostKey, fingerprint } = entrance;
  // It tells this Gatehouse from another that the same person uses.
  const ownName = `${PICKER}-${createHash('sha256').update(hostKey).digest('hex').slice(0, 8)}`;
  // Windows has no program to print the key with, so there OpenSSH asks once whether the fingerprint is right.
  const isWindows = request.headers['user-agent']?.includes('Windows') ?? false;
  const pin = isWindows ? [] : [`KnownHostsCommand /usr/bin/env echo ${ownName} ${hostKey}`];
  const heading = t('ssh.configHeading', { user: printable(context.caller.username), fingerprint });
  yield `${heading.replace(/^/gm, '# ')}\nIgnoreUnknown KnownHostsCommand\n`;
  yield block(
    [PICKER, ownName],
    [`HostName ${host}`, `Port ${port}`, `User ${user}`, `HostKeyAlias ${ownName}`, 'ProxyJump none', ...pin],
  );
  const access = GrantedAccess.ofCaller(context);
  const granted = access.context.records('assets').select('rowid', sshHostsOf(access));
  const hosts = services.database.all<Host>(
    sql`select id, hostname, ip from assets where rowid in (${granted}) order by hostname`,
  );
  const namesOf = namerOf(hosts, [PICKER, ownName]);

  function describe(part: readonly Host[], now: Context): string {
    const ids = part.map(({ id }) => id);
    const entries = acrossCallersOrganisations(now)
      .records('assets')
      .all(isIn('assets.id', ids))
      .flatMap((asset) => {
        const accounts = accountsOn(now, asset);
        return accounts[0] ? { ...namesOf(asset), account: accountWord(accounts[0], accounts) } : [];
      });
    const patternsOf = ({ alias }: { alias: string }): string[] => [...new Set([alias, alias.toLowerCase()])];
    const blocks = entries.map((entry) =>
      block(patternsOf(entry), [
        `HostName ${entry.asked}`,
        `User ${entry.account}`,
        'Port 22',
        `ProxyJump ${ownName}`,
        `HostKeyAlias ${ownName}`,
      ]),
    );
    return blocks.join('') + (entries.length > 0 && pin.length > 0 ? block(entries.flatMap(patternsOf), pin) : '');
  }

  for (const part of partsOf(hosts, HOSTS_AT_ONCE)) {
    await nextTurn();
    yield context.transaction((now) => describe(part, now));
  }
}
