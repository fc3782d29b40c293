import { canPush, isHostProtocol, PROTOCOLS } from '@contract/assets/protocols';
import { generateKeyPair } from '../../adapters/sshKeys';
import { allOf, commaList, equals, isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed, displayOf, organisationFields } from '../../engine/models/derived';
import { Faults } from '../../engine/requests/errors';
import { clearable } from '../../engine/fields/clearable';
import { createdAt, createdBy, priority, recordName, updatedAt } from '../../engine/fields/common';
import { manyOf, optionalReference } from '../../engine/fields/relations';
import { boolean, choice, secret, text } from '../../engine/fields/scalars';
import { transient } from '../../engine/fields/structures';
import { defineLink, linkEnd } from '../../engine/models/link';
import { type Change, defineModel, defineView } from '../../engine/models/model';
import { admin, everyVerb } from '../../engine/requests/rules';
import type { Stored, Values } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { Secret } from '../../storage/vault';
import { randomPassword } from '../identity/passwords';
import { keepReplacedSecrets } from '../secrets/history';
import { checkPrivateKey, credentialFields } from './credentials';
import { linkSoon } from './owedLinks';
import { unlinkAhead, unlinkEverywhere } from './unlinking';

const fields = {
  name: recordName(),
  username: text({ max: 128, filter: true }),
  username_same_with_user: boolean({ default: false }),
  type: choice('systemUserType', ['common', 'admin'], { default: 'common', filter: true }),
  protocol: choice('protocol', PROTOCOLS, { default: 'ssh', filter: true, order: true }),
  login_mode: choice('loginMode', ['auto', 'manual'], { default: 'auto', order: true }),
  ...credentialFields,
  password: clearable(credentialFields.password),
  private_key: clearable(credentialFields.private_key),
  token: secret(),
  auto_generate_key: transient(boolean({ writeOnly: true })),
  auto_push: boolean({ default: true }),
  priority: priority(81),
  sudo: text({ default: '/bin/whoami' }),
  shell: text({ max: 64, default: '/bin/bash' }),
  sftp_root: text({
    max: 128,
    default: 'tmp',
    format: { test: (root) => /^(tmp|home|\/.*)$/i.test(root), message: 'invalid.sftpRoot' },
  }),
  home: text({ max: 4096 }),
  system_groups: text({ max: 4096 }),
  ad_domain: text({ max: 256 }),
  su_enabled: boolean({ default: false }),
  su_from: optionalReference('systemUsers'),
  cmd_filters: manyOf('commandFilters', { through: 'systemUserFilters', own: 'systemuser', other: 'filter' }),
  nodes: manyOf('nodes', { through: 'systemUserNodes', own: 'systemuser', other: 'node' }),
  comment: text(),
  date_created: createdAt(),
  date_updated: updatedAt(),
  created_by: createdBy(),
};

const nodeFields = { systemuser: linkEnd('systemUsers'), node: linkEnd('nodes') };

declare module '../../engine/models/tables' {
  interface Tables {
    systemUsers: typeof fields;
    systemUserNodes: typeof nodeFields;
  }
}

type SystemUserChange = Change<Stored<'systemUsers'>, Values<'systemUsers'>>;

const CAN_SWITCH_FROM = sql`system_users.protocol = 'ssh' and system_users.login_mode = 'auto'`;

export const isLoginName = (username: string): boolean => /^[\w@.-]*$/.test(username);

function findFaults({ existing, record }: SystemUserChange, hasGeneratedSecret: boolean, context: Context): void {
  const { t } = context;
  const faults = new Faults();
  const { protocol, username } = record;
  const isAutomatic = record.login_mode === 'auto';
  const others = context.records('systemUsers');
  if (!(protocol === 'telnet' ? /^[\p{L}\d_@.-]*$/u.test(username) : isLoginName(username)))
    faults.add('username', t('invalid.accountName'));
  if (!username && isAutomatic && !record.username_same_with_user && protocol !== 'vnc' && protocol !== 'k8s')
    faults.add('username', t('invalid.required'));
  if (
    record.username_same_with_user &&
    others.all({ protocol, username_same_with_user: true }).some(({ id }) => id !== record.id)
  ) {
    faults.add('username_same_with_user', t('systemUser.oneDynamic'));
  }
  // One that a plan made has no secret of its own, and can still be edited.
  const startsSigningIn = existing?.login_mode !== 'auto' || existing.protocol !== protocol;
  // So may one that is copied from a core, where nobody could be asked for a secret.
  if (context.signedIn && startsSigningIn && isAutomatic && !hasGeneratedSecret) {
    if (protocol === 'k8s' && !record.token) faults.add('token', t('invalid.required'));
    if (protocol !== 'k8s' && !record.password && !record.private_key)
      faults.add('password', t('systemUser.needsSecret'));
  }
  if (
    record.su_enabled &&
    (record.su_from === record.id || !others.first(allOf([CAN_SWITCH_FROM, equals('system_users.id', record.su_from)])))
  ) {
    faults.add('su_from', t('systemUser.switchSource'));
  }
  const clearsLastSecret = (existing?.password ?? existing?.private_key) && !record.password && !record.private_key;
  if (isAutomatic && clearsLastSecret) faults.add('password', t('systemUser.needsSecret'));
  faults.throwIfAny();
}

function checkSystemUser(change: SystemUserChange, context: Context): Values<'systemUsers'> {
  const { values, existing, record } = change;
  const isPushable = record.type === 'common' && record.login_mode === 'auto' && canPush(record.protocol);
  const generates = !existing && isPushable && values.auto_generate_key === true;
  findFaults(change, generates, context);
  const key =
    generates && record.protocol === 'ssh' ? Secret.of(generateKeyPair(record.username).private) : values.private_key;
  return {
    ...(generates && record.protocol === 'rdp' ? { password: Secret.of(randomPassword()) } : {}),
    ...checkPrivateKey(key, record, context),
    auto_push: isPushable && record.auto_push,
    username: record.username_same_with_user ? '' : record.username,
  };
}

export const systemUsers = defineModel('systemUsers', {
  scope: 'org',
  fields,
  derived: {
    type_display: displayOf('type'),
    login_mode_display: displayOf('login_mode'),
    ssh_key_fingerprint: computed((user) => user.key_fingerprint),
    is_asset_protocol: computed(({ protocol }) => isHostProtocol(protocol)),
    assets_amount: computed(({ id }, context) => context.records('accounts').count({ systemuser: id })),
    applications_amount: computed(
      ({ id }, context) => context.records('applicationAccounts').count({ systemuser: id }),
      'integer',
    ),
    ...organisationFields,
  },
  filters: { protocol__in: (names) => isIn('system_users.protocol', commaList(names)) },
  unique: [['name']],
  mini: ['name', 'username', 'protocol'],
  search: ['name', 'username'],
  order: 'name',
  loggedAs: { name: 'name', qualifier: 'username' },
  describe: ({ name, username }) => `${name}(${username || '*'})`,
  rules: everyVerb(admin),
  check: checkSystemUser,
  saved({ existing, record }, context) {
    if (existing) keepReplacedSecrets(context, existing, record);
  },
  prepareRemoval: unlinkAhead,
  removing({ id }, context) {
    // Left switching from nobody, they could not be saved again.
    const records = context.records('systemUsers');
    for (const dependant of records.all({ su_from: id }))
      records.update(dependant, { su_enabled: false, su_from: null });
    unlinkEverywhere(context, id);
  },
});

const adminUsers = defineView('adminUsers', systemUsers, {
  rules: everyVerb(admin),
  where: () => equals('system_users.type', 'admin'),
  expose: [
    'id',
    'name',
    'username',
    'type',
    'protocol',
    'priority',
    'sftp_root',
    'password',
    'private_key',
    'public_key',
    'ssh_key_fingerprint',
    'cmd_filters',
    'nodes',
    'assets_amount',
    'applications_amount',
    'comment',
    'date_created',
    'date_updated',
    'created_by',
    'org_id',
    'org_name',
  ],
  check: (change, context) => ({ ...checkSystemUser(change, context), type: 'admin', auto_push: false }),
});

const switchSources = defineView('switchSources', systemUsers, {
  rules: { list: admin },
  where: () => CAN_SWITCH_FROM,
});

const switchTargets = defineView('switchTargets', systemUsers, {
  rules: { list: admin },
  where: (context) =>
    equals('system_users.su_from', context.records('systemUsers').get(context.parameter('systemUser')).id),
});

const systemUserNodes = defineLink('systemUserNodes', nodeFields, {
  rule: admin,
  saved: ({ record }, context) => linkSoon(context, { systemUsers: [record.systemuser], node: record.node }),
});

export const systemUserModels = [systemUsers, adminUsers, switchSources, switchTargets, systemUserNodes];
