import { isSameName } from '@contract/text/names';
import type { Stored } from '../../engine/models/tables';
import { allOf, equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { forbidden, refusal, unavailable } from '../../engine/requests/errors';
import { sql } from '../../storage/sql';
import { acrossCallersOrganisations, findReferenced, referenced } from '../common/beyondScope';
import { claimFor } from '../hosts/logins';
import { accessTo } from '../permissions/access';
import { assetsOfRules, GrantedAccess } from '../permissions/grantedAccess';
import type { Target } from './visit';
import { printable } from './words';

type Asset = Stored<'assets'>;

/** As somebody typed them. */
export interface TargetName {
  /** A username on the host, or a system user's name or id. */
  account: string;
  /** A hostname, an address or an id. */
  host: string;
}

/** One way for the caller onto a host. */
export interface Account {
  asset: Asset;
  systemUser: Stored<'systemUsers'>;
  /** Empty where the system user leaves it to the person. */
  username: string;
}

const SSH_PORT = 22;
const MOST_CHOICES = 20;

/** Only an asset that some rule joins to the caller can be named, so that no answer tells which others exist. */
function assetsNamed(context: Context, host: string): Asset[] {
  const assets = acrossCallersOrganisations(context).records('assets');
  const isHeld = ({ id }: Asset): boolean =>
    accessTo(context, context.caller.id, id).obstacles.every(({ reason }) => reason !== 'noRule');
  const byId = assets.find(host.toLowerCase());
  if (byId) return [byId].filter(isHeld);
  const named = assets.all(assets.hasNames({ hostname: host }), { order: 'rowid' });
  const hasAddress = sql`assets.org_id in (select id from organisations) and ${equals('assets.ip', host)}`;
  const slice = { order: 'rowid', limit: MOST_CHOICES + 1 };
  const some = assets.all(hasAddress, slice);
  // Working out all that is granted takes longer, and is needed only where many assets share the address.
  const granted = (): Asset[] =>
    assets.all(allOf([hasAddress, assetsOfRules(GrantedAccess.ofCaller(context).heldRules)]), {
      order: 'rowid',
      limit: 200,
    });
  const found = [...named, ...(some.length > MOST_CHOICES ? granted() : some)];
  return [...new Map(found.map((asset) => [asset.id, asset])).values()].filter(isHeld);
}

/** The caller's accounts on an asset that speak SSH, the default first. */
export function accountsOn(context: Context, asset: Asset): Account[] {
  const { logins, obstacles } = accessTo(context, context.caller.id, asset.id);
  return (obstacles.length > 0 ? [] : logins)
    .filter(({ systemUser }) => systemUser.protocol === 'ssh')
    .map(({ systemUser: { id } }) => {
      const systemUser = referenced(context, 'systemUsers', id);
      const { username } = claimFor(context, asset, systemUser, context.caller.username).account;
      return { asset, systemUser, username };
    });
}

/** Says why the caller has no account on an asset. */
function refuseAsset(context: Context, assetId: string | undefined): never {
  const [obstacle] = accessTo(context, context.caller.id, assetId ?? '').obstacles;
  if (obstacle?.reason === 'noRule') throw refusal(404, 'object_does_not_exist', context.t('obstacle.noRule'));
  throw obstacle ? forbidden(context.t(`obstacle.${obstacle.reason}`)) : unavailable(context.t('ssh.noSshAccount'));
}

export function requireAccounts(context: Context, assetId: string): Account[] {
  const asset = findReferenced(context, 'assets', assetId);
  const accounts = asset ? accountsOn(context, asset) : [];
  return accounts.length > 0 ? accounts : refuseAsset(context, assetId);
}

/** The closest kind of match wins. An account that takes any name comes last. */
export function accountsCalled(accounts: readonly Account[], typed: string): Account[] {
  const tests: ((account: Account) => boolean)[] = [
    ({ systemUser }) => systemUser.id === typed.toLowerCase(),
    ({ username }) => username !== '' && username === typed,
    ({ systemUser }) => isSameName(systemUser.name, typed),
    ({ username }) => username === '' && typed !== '',
  ];
  return tests.map((test) => accounts.filter(test)).find((found) => found.length > 0) ?? [];
}

/** It passes through a shell, OpenSSH and its configuration unchanged. */
export const isPlainWord = (text: string): boolean => /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(text);

/** The most readable word that picks this account among those of its host. */
export function accountWord(account: Account, all: readonly Account[]): string {
  const { username, systemUser } = account;
  const picksIt = (word: string): boolean => {
    const [first, second] = accountsCalled(all, word);
    return isPlainWord(word) && first === account && !second;
  };
  return [username, systemUser.name].find(picksIt) ?? systemUser.id;
}

/** The same for a host. */
export function hostWord(context: Context, { id, hostname }: Asset): string {
  return isPlainWord(hostname) && assetsNamed(context, hostname).length === 1 ? hostname : id;
}

function listChoices(context: Context, heading: string, choices: readonly Account[], all: readonly Account[]): string {
  const lines = choices.slice(0, MOST_CHOICES).map((choice) => {
    const { asset, systemUser } = choice;
    const word = accountWord(
      choice,
      all.filter((each) => each.asset === asset),
    );
    const facts = [asset.hostname, asset.ip, systemUser.name, context.describe('organisations', asset.org_id)];
    return `  ${word}@${hostWord(context, asset)}  (${facts.join(', ')})`;
  });
  const rest = choices.length > MOST_CHOICES ? [`  ${context.t('ssh.andMore')}`] : [];
  return [heading, ...lines, ...rest].map(printable).join('\n');
}

export function targetOf({ asset, systemUser }: Account): Target {
  return { assetId: asset.id, systemUserId: systemUser.id };
}

export function resolveTarget(context: Context, { account, host }: TargetName): Target {
  const { t } = context;
  const assets = assetsNamed(context, host);
  const all = assets.flatMap((asset) => accountsOn(context, asset));
  if (all.length === 0) refuseAsset(context, assets[0]?.id);
  const [found, ...others] = accountsCalled(all, account);
  if (!found) throw forbidden(listChoices(context, t('ssh.noSuchAccount', { account, host }), all, all));
  if (others.length > 0)
    throw refusal(
      400,
      'ambiguous',
      listChoices(context, t('ssh.ambiguous', { account, host }), [found, ...others], all),
    );
  const { username, systemUser } = found;
  const isTypedName =
    username === '' && account.toLowerCase() !== systemUser.id && !isSameName(account, systemUser.name);
  return { ...targetOf(found), username: isTypedName ? account : undefined };
}

/** Whether a request for a tunnel can be a jump. An unknown host is refused later, in the same words as everywhere. */
export function isSshPortOf(context: Context, host: string, port: number): boolean {
  return port === SSH_PORT || assetsNamed(context, host).some(({ protocols }) => protocols.includes(`ssh/${port}`));
}
