import { groupedBy } from '@contract/access/coverage';
import { isObject, membersIn } from '@contract/api/json';
import { ensureAccounts } from '../../domains/assets/linking';
import { claimOfAssetLink } from '../../domains/secrets/claims';
import { secretOf } from '../../domains/secrets/resolve';
import { isIn } from '../../engine/queries/conditions';
import { updateFromInput } from '../../engine/records/input';
import { invalidValue } from '../../engine/requests/errors';
import type { CoreAccount, CoreOrganisation } from '../reading/coreData';
import { changeOf } from './copier';
import { named, pick } from './fields';
import type { Site } from './inventory';
import type { Subject } from './tally';

type SystemUser = CoreOrganisation['systemUsers'][number];

const SECRETS = ['password', 'private_key'] as const;

export function copySystemUsers({ home, source, copier, subjectOf }: Site): void {
  for (const row of source.systemUsers) {
    const subject = subjectOf('systemUsers', row.id, row.name);
    const isNew = !copier.ledger.get('systemUsers', row.id);
    const fields = {
      ...pick(row, 'name', 'username', 'username_same_with_user', 'type', 'protocol', 'login_mode', 'priority'),
      ...pick(row, 'sudo', 'shell', 'sftp_root', 'home', 'system_groups', 'ad_domain', 'comment'),
      ...pick(row, 'cmd_filters', 'nodes', 'password', 'private_key', 'token'),
      // That of a private key is worked out from it.
      public_key: row.private_key ? undefined : row.public_key,
      // It would write to every linked host within a minute of the next start.
      auto_push: false,
      su_enabled: isNew ? false : undefined,
    };
    const optional = ['comment', 'password', 'private_key', 'public_key'];
    if (!copier.copy(home, subject, fields, { ...named(row), optional }) || !isNew) continue;
    if (row.auto_push)
      copier.tally.note(subject, 'Automatic push is off. Switch it on once Gatehouse is to manage these accounts');
    if (row.login_mode === 'auto' && !row.password && !row.private_key && !row.token)
      copier.tally.note(subject, 'The core has no password or key for the system user itself');
  }
  // One may switch from another that comes after it.
  for (const row of source.systemUsers.filter(({ id }) => copier.find(home, 'systemUsers', id)))
    copier.copy(home, subjectOf('systemUsers', row.id, row.name), {
      su_enabled: row.su_enabled && row.su_from !== null,
      su_from: row.su_from,
    });
}

function copyOwnSecrets({ home, copier }: Site, subject: Subject, account: CoreAccount): void {
  const { ledger } = copier;
  const asset = ledger.localId('assets', account.asset);
  const systemuser = ledger.localId('systemUsers', account.systemuser ?? '');
  const link = home.records('accounts').any({ asset, systemuser });
  if (!link) return copier.tally.leaveOut(subject, 'Its asset or its system user is not here');
  const digests = Object.fromEntries(SECRETS.map((kind) => [kind, ledger.digest(account[kind])]));
  const isNew = !ledger.get('secret', subject.id);
  copier.tally.count(subject, 'unchanged');
  copier.follow(home, 'secret', subject, digests, (earlier) => {
    const brought = isObject(earlier) ? earlier : {};
    const changed = SECRETS.filter((kind) => account[kind] && brought[kind] !== digests[kind]);
    const claim = claimOfAssetLink(link, home);
    for (const kind of changed) {
      const current = claim && secretOf(home, claim, kind);
      // A plan or an admin has given the account a secret since, which the host may have by now.
      if (current?.version && ![brought[kind], digests[kind]].includes(ledger.digest(current.value.reveal())))
        throw invalidValue('The account has another one here.');
    }
    updateFromInput(home.modelOf('accounts'), link, pick(account, ...changed), home);
    if (isNew) copier.tally.count(subject, 'added');
  });
}

function linkAssets({ home, copier, subjectOf }: Site, user: SystemUser, accounts: readonly CoreAccount[]): void {
  const systemUser = copier.find(home, 'systemUsers', user.id);
  if (!systemUser) return;
  const assets = [...new Set(accounts.map(({ asset }) => asset))].filter((id) => copier.ledger.get('assets', id));
  copier.follow(home, 'links', subjectOf('systemUsers', user.id, user.name), assets, (earlier) => {
    const { added } = changeOf(membersIn({ earlier }, 'earlier'), assets);
    const localIds = added.flatMap((id) => copier.ledger.localId('assets', id) ?? []);
    ensureAccounts(home, [systemUser.id], isIn('assets.id', localIds));
  });
}

/** Links system users to their assets, with the secrets that single accounts have. */
export function copyAccounts(site: Site): void {
  const { source, copier, subjectOf } = site;
  const hostnames = new Map(source.assets.map(({ id, hostname }) => [id, hostname]));
  const users = new Map(source.systemUsers.map((user) => [user.id, user]));
  for (const accounts of groupedBy(source.accounts, ({ systemuser }) => systemuser ?? '')) {
    const user = users.get(accounts[0].systemuser ?? '');
    if (user) linkAssets(site, user, accounts);
    for (const account of accounts) {
      const { asset, systemuser, username } = account;
      const subject = (): Subject =>
        subjectOf('accounts', `${asset} ${systemuser} ${username}`, `${username}@${hostnames.get(asset)}`);
      if (!user) copier.tally.leaveOut(subject(), 'It belongs to no system user');
      // A core signs in under the system user's name all the same, and this server would use the account's.
      else if (username !== user.username) copier.tally.leaveOut(subject(), "Its username is not its system user's");
      else if (account.password ?? account.private_key) copyOwnSecrets(site, subject(), account);
    }
  }
}
