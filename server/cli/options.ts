import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { IANAZone } from 'luxon';
import { isAddressPattern, isIpAddress, normaliseAddress } from '@contract/access/addresses';
import { HIGHEST_PORT } from '@contract/assets/protocols';
import { commaList } from '../engine/queries/conditions';
import { REQUESTS_A_MINUTE } from '../http/limits';
import { causeOf, StartupError } from '../startupError';
import type { BackupPlan } from '../storage/backupPlan';
import { BACKUP_FLAGS, backupPlanOf, USUAL_BACKUPS } from './backupOptions';
import type { CertificateFiles } from './certificate';
import { coreToImport, type ImportCommand } from './importOptions';

const SSH_PORT = 2222;

export const HELP = `Usage: gatehouse [options]
       gatehouse reset-password USER [--reset-mfa] [--allow-from ADDRESS] [--data DIR | --demo]
       gatehouse backup FILE [--without-key] [--data DIR | --demo]
       gatehouse restore FILE [--data DIR | --demo]
       gatehouse verify [--checkpoint FILE] [--data DIR | --demo]
       gatehouse verify PACK [--fingerprint KEY]
       gatehouse verify FILE [--fingerprint KEY]
       gatehouse import-core URL [--dry-run] [--core-zone ZONE] [--data DIR]

Serves the Gatehouse console, with its own database or in front of a JumpServer core.

Options:
  --port PORT             Port to listen on (default 8080; 0 picks a free one)
  --host ADDRESS          Address to listen on (default 127.0.0.1)
  --ssh-port PORT         Port for SSH clients (default ${SSH_PORT}; 0 picks a free one, as does --port 0; off)
  --ssh-host ADDRESS      Address for SSH clients (default: that of --host)
  --tls-cert FILE         Serve HTTPS with this certificate and its chain, in PEM form
  --tls-key FILE          The certificate's private key, in PEM form
  --data DIR              Data folder (default ./gatehouse-data)
  --demo                  Serve sample data from its own folder (default ./gatehouse-demo)
  --edition EDITION       enterprise (default), or community to start unlicensed
  --dial-only CIDR,...    Confine outgoing connections to these addresses
  --trust-proxy CIDR,...  Believe the forwarding headers of these reverse proxies
  --core URL              Start no database; send all but the console to this core
  --core-zone ZONE        With --core or import-core: the core's TIME_ZONE, such as Europe/Berlin
  --rate-limit COUNT      Requests that one address may send in a minute (default ${REQUESTS_A_MINUTE})
  --log-requests          Log one line for each request
  --backup-to DIR         Write encrypted backups into this folder, on a schedule
  --backup-cron CRONTAB   With --backup-to: when, in this machine's zone (default "${USUAL_BACKUPS.crontab}")
  --backup-keep COUNT     With --backup-to: how many to keep (default ${USUAL_BACKUPS.keep})
  --reset-mfa             With reset-password: also forget the user's authenticator
  --allow-from ADDRESS    With reset-password: also lift the login rules and blocks that keep them out there
  --without-key           With backup: leave out the key to the stored secrets; it still needs a passphrase
  --checkpoint FILE       With verify: also hold the audit trail to a checkpoint that was kept elsewhere
  --fingerprint KEY       With verify PACK or FILE: the key that must have signed the audit pack or the report
  --dry-run               With import-core: report what would be copied, and change nothing
  --help                  Show this text
  --version               Show the version

Environment:
  GATEHOUSE_ADMIN_PASSWORD     Password for admin on the first start (default: random, printed once)
  GATEHOUSE_BACKUP_PASSPHRASE  Passphrase for --backup-to, and for backup and restore, which otherwise ask
  GATEHOUSE_CORE_USERNAME      For import-core: a system admin of the core (default admin)
  GATEHOUSE_CORE_PASSWORD      Their password, which is otherwise asked for
  GATEHOUSE_CORE_MFA_CODE      Their present MFA code, which is otherwise asked for
  GATEHOUSE_CORE_ACCESS_KEY    In place of the password: their API key, as ID:SECRET
  GATEHOUSE_CORE_TOKEN         In place of the password: their token
  GATEHOUSE_SECRET_KEY         Encryption key, 64 hexadecimal digits (default: secret.key in the data folder)`;

export const givenKey = (): string | undefined => process.env.GATEHOUSE_SECRET_KEY || undefined;

export interface SshOptions {
  host: string;
  port: number;
  /** Nobody asked for this port, so the console starts without it. */
  isDefault: boolean;
}

export interface ServeOptions {
  port: number;
  host: string;
  ssh?: SshOptions;
  tls?: CertificateFiles;
  dataFolder: string;
  demo: boolean;
  edition: 'enterprise' | 'community';
  dialOnly: string[];
  trustedProxies: string[];
  requestsAMinute: number;
  logsRequests: boolean;
  backups?: BackupPlan;
  core?: URL;
  coreZone?: string;
}

export type Command =
  | { name: 'help' | 'version' }
  | { name: 'serve'; options: ServeOptions }
  | { name: 'backup'; file: string; withKey: boolean; dataFolder: string }
  | { name: 'restore'; file: string; dataFolder: string }
  | ImportCommand
  | { name: 'verify-pack'; pack: string; fingerprint?: string }
  | { name: 'verify'; checkpoint?: string; dataFolder: string }
  | { name: 'reset-password'; username: string; resetMfa: boolean; allowFrom?: string; dataFolder: string };

const FLAGS = {
  port: { type: 'string', default: '8080' },
  host: { type: 'string', default: '127.0.0.1' },
  'ssh-port': { type: 'string' },
  'ssh-host': { type: 'string' },
  'tls-cert': { type: 'string' },
  'tls-key': { type: 'string' },
  data: { type: 'string' },
  demo: { type: 'boolean' },
  edition: { type: 'string' },
  'dial-only': { type: 'string' },
  'trust-proxy': { type: 'string' },
  core: { type: 'string' },
  'core-zone': { type: 'string' },
  'rate-limit': { type: 'string' },
  'log-requests': { type: 'boolean' },
  'allow-from': { type: 'string' },
  'reset-mfa': { type: 'boolean' },
  'without-key': { type: 'boolean' },
  'dry-run': { type: 'boolean' },
  ...BACKUP_FLAGS,
  checkpoint: { type: 'string' },
  fingerprint: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
} as const;

function usageError(message: string): StartupError {
  return new StartupError(`${message} See gatehouse --help.`);
}

function addressBlocks(flag: string, text: string): string[] {
  const blocks = commaList(text);
  if (blocks.length === 0 || blocks.some((block) => /[*-]/.test(block) || !isAddressPattern(block))) {
    throw usageError(`--${flag} takes addresses or CIDR blocks, such as 10.0.0.0/8; got "${text}".`);
  }
  return blocks;
}

function coreUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.href !== `${url.origin}/`) {
    throw usageError(
      '--core takes an http or https address with no path or credentials, such as https://bastion.example.com.',
    );
  }
  return url;
}

/** A core passes over a name in the wrong case. An older name of the same zone stays, as it may know no other. */
function zoneName(text: string): string {
  if (!/^[A-Za-z][\w/+-]*$/.test(text) || !IANAZone.isValidZone(text))
    throw usageError(`--core-zone takes the core's TIME_ZONE, such as Asia/Shanghai; got "${text}".`);
  const known = new Intl.DateTimeFormat('en', { timeZone: text }).resolvedOptions().timeZone;
  return known.toLowerCase() === text.toLowerCase() ? known : text;
}

function certificateFiles(workingFolder: string, certificate?: string, key?: string): CertificateFiles | undefined {
  if (certificate === undefined && key === undefined) return undefined;
  if (!certificate) throw usageError('HTTPS needs the certificate too: give --tls-cert a file.');
  if (!key) throw usageError('HTTPS needs the private key too: give --tls-key a file.');
  return { certificate: resolve(workingFolder, certificate), key: resolve(workingFolder, key) };
}

const isPort = (text: string): boolean => /^\d+$/.test(text) && Number(text) <= HIGHEST_PORT;

function sshOptions(host: string, given: string | undefined, consolePort: number): SshOptions | undefined {
  if (given === 'off') return undefined;
  if (!host) throw usageError('--ssh-host takes an address.');
  if (given === undefined) return { host, port: consolePort === 0 ? 0 : SSH_PORT, isDefault: true };
  if (!isPort(given)) throw usageError(`--ssh-port takes a number from 0 to ${HIGHEST_PORT}, or off; got "${given}".`);
  return { host, port: Number(given), isDefault: false };
}

function readFlags(args: string[]): ReturnType<typeof parseArgs<{ options: typeof FLAGS; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options: FLAGS, allowPositionals: true });
  } catch (error) {
    throw usageError(`${causeOf(error).split(/\.\s/)[0]}.`);
  }
}

/** A relative path is taken from `workingFolder`. */
export function parseCommand(args: string[], workingFolder: string): Command {
  const { values, positionals } = readFlags(args);
  if (values.help) return { name: 'help' };
  if (values.version) return { name: 'version' };
  const { demo = false, edition = 'enterprise', port, host } = values;
  const dataFolder = resolve(workingFolder, values.data ?? (demo ? 'gatehouse-demo' : 'gatehouse-data'));
  const [command, subject, ...surplus] = positionals;
  if (command === 'import-core') {
    const coreZone = values['core-zone'] === undefined ? undefined : zoneName(values['core-zone']);
    const core = coreToImport(positionals.slice(1), Object.keys(values), usageError);
    return { name: command, core, coreZone, isDryRun: values['dry-run'] ?? false, dataFolder };
  }
  // Ignoring it would do for real what was meant as a trial.
  if (values['dry-run']) throw usageError('--dry-run goes with import-core.');
  if (command === 'reset-password') {
    if (!subject || surplus.length > 0) throw usageError('reset-password takes one username.');
    const from = values['allow-from'];
    if (from !== undefined && !isIpAddress(from))
      throw usageError('--allow-from takes one IP address, such as 192.0.2.7.');
    const allowFrom = from && normaliseAddress(from);
    return { name: command, username: subject, resetMfa: values['reset-mfa'] ?? false, allowFrom, dataFolder };
  }
  if (command === 'backup' || command === 'restore') {
    if (!subject || surplus.length > 0) throw usageError(`${command} takes one file, such as gatehouse.tar.gz.age.`);
    const places = { file: resolve(workingFolder, subject), dataFolder };
    return command === 'backup'
      ? { name: command, withKey: !values['without-key'], ...places }
      : { name: command, ...places };
  }
  if (command === 'verify' && subject !== undefined) {
    const { fingerprint, checkpoint, data } = values;
    if (!subject || surplus.length > 0)
      throw usageError('verify takes one audit pack, as a file or a folder, or one signed report.');
    if (checkpoint !== undefined || data !== undefined || demo)
      throw usageError('verify checks either an audit pack or a data folder, not both.');
    if (fingerprint !== undefined && !/^SHA256:[A-Za-z\d+/]{43}$/.test(fingerprint))
      throw usageError(`--fingerprint takes SHA256: and the 43 characters after it; got "${fingerprint}".`);
    return { name: 'verify-pack', pack: resolve(workingFolder, subject), fingerprint };
  }
  if (values.fingerprint !== undefined) throw usageError('--fingerprint goes with verify PACK.');
  if (command === 'verify') {
    if (values.checkpoint === '') throw usageError('--checkpoint takes a file.');
    return { name: command, checkpoint: values.checkpoint && resolve(workingFolder, values.checkpoint), dataFolder };
  }
  if (command !== undefined) throw usageError(`Unknown command "${command}".`);
  if (!isPort(port)) throw usageError(`--port takes a number from 0 to ${HIGHEST_PORT}; got "${port}".`);
  // Node would take an empty host to mean every interface.
  if (!host) throw usageError('--host takes an address.');
  if (edition !== 'enterprise' && edition !== 'community')
    throw usageError(`--edition takes enterprise or community; got "${edition}".`);
  const rateLimit = values['rate-limit'] ?? String(REQUESTS_A_MINUTE);
  if (!/^[1-9]\d{0,8}$/.test(rateLimit)) throw usageError(`--rate-limit takes a number from 1 up; got "${rateLimit}".`);
  const needsDatabase = (['data', 'demo', 'edition', 'rate-limit'] as const).find((flag) => values[flag] !== undefined);
  if (values.core !== undefined && needsDatabase)
    throw usageError(`--core starts no database, so --${needsDatabase} cannot go with it.`);
  if (values.core !== undefined && (values['ssh-host'] !== undefined || (values['ssh-port'] ?? 'off') !== 'off'))
    throw usageError('--core starts no SSH listener, so --ssh-port and --ssh-host cannot go with it.');
  if (values.core === undefined && values['core-zone'] !== undefined)
    throw usageError("--core-zone goes with --core. The embedded server's zone is set by TZ.");
  const dialOnly = values['dial-only'] ?? (demo ? '127.0.0.0/8' : undefined);
  return {
    name: 'serve',
    options: {
      port: Number(port),
      host,
      ssh:
        values.core === undefined
          ? sshOptions(values['ssh-host'] ?? host, values['ssh-port'], Number(port))
          : undefined,
      tls: certificateFiles(workingFolder, values['tls-cert'], values['tls-key']),
      dataFolder,
      demo,
      edition,
      dialOnly: dialOnly === undefined ? ['*'] : addressBlocks('dial-only', dialOnly),
      trustedProxies: values['trust-proxy'] === undefined ? [] : addressBlocks('trust-proxy', values['trust-proxy']),
      requestsAMinute: Number(rateLimit),
      logsRequests: values['log-requests'] ?? false,
      backups: backupPlanOf(values, { workingFolder, dataFolder }, usageError),
      core: values.core === undefined ? undefined : coreUrl(values.core),
      coreZone: values['core-zone'] === undefined ? undefined : zoneName(values['core-zone']),
    },
  };
}
