import type { ReactNode } from 'react';
import { canPush, type Protocol, PROTOCOLS } from '@contract/assets/protocols';
import type { WritableOf } from '@contract/endpoints';
import { hasExtension, hasService } from '@contract/settings/publicSettings';
import { priorityField } from '@kit/form/commonFields';
import {
  type FieldList,
  type FieldOf,
  type FormGroup,
  type FormState,
  isCreating,
  isUpdating,
} from '@kit/form/definition';
import { pickMany, pickOne } from '@kit/form/inputs/RemotePicker';
import { CodeArea, secretInput } from '@kit/form/inputs/textInputs';
import { type Variant, VariantForm } from '@kit/form/VariantForm';
import { commandFilterPicker, systemUserPicker } from '../pickers';

type SystemUser = WritableOf<'systemUsers'>;

const isManual = ({ values }: FormState<SystemUser>): boolean => values.login_mode === 'manual';
const isDynamic = ({ values }: FormState<SystemUser>): boolean => values.username_same_with_user === true;
const isPushed = ({ values }: FormState<SystemUser>): boolean => values.auto_push === true;
const takesSecret = (state: FormState<SystemUser>): boolean =>
  !isManual(state) && state.values.auto_generate_key !== true;
const cannotPush = ({ viewer }: FormState<SystemUser>): boolean => !hasService(viewer.settings, 'jobs');

const username: FieldOf<SystemUser> = {
  field: 'username',
  required: (state) => state.values.protocol !== 'vnc' && !isManual(state) && !isDynamic(state),
  disabled: isDynamic,
  // Follows the name only while the user has not chosen a folder of their own.
  affects: (name, { values, record }) =>
    !record && ['', `/home/${values.username ?? ''}`].includes(values.home ?? '')
      ? { home: name ? `/home/${name}` : '' }
      : {},
};

const dynamicUsername: FieldOf<SystemUser> = {
  field: 'username_same_with_user',
  disabled: isUpdating,
  affects: (isOn) => (isOn ? { username: '', home: '' } : {}),
};
const loginMode: FieldOf<SystemUser> = {
  field: 'login_mode',
  affects: (mode) => (mode === 'manual' ? { auto_push: false, auto_generate_key: false } : {}),
};
const password: FieldOf<SystemUser> = { field: 'password', when: takesSecret };
const passwordOrKey: FieldOf<SystemUser>[] = [
  { ...password, hint: 'assets:hint.passphrase' },
  { field: 'private_key', when: takesSecret },
];
const sftpRoot: FieldOf<SystemUser> = { field: 'sftp_root', required: true, hint: 'assets:hint.sftpRoot' };
const systemGroups: FieldOf<SystemUser> = {
  field: 'system_groups',
  hint: 'hint.commas',
  when: (state) => isPushed(state) && !isDynamic(state),
};

// Generated credentials are of use only once they are pushed.
const generateKey: FieldOf<SystemUser> = {
  field: 'auto_generate_key',
  when: (state) => isCreating(state) && !cannotPush(state),
  disabled: isManual,
  affects: (isOn) => (isOn ? { auto_push: true } : {}),
};

const autoPush: FieldOf<SystemUser> = {
  field: 'auto_push',
  initial: false,
  disabled: (state) => isManual(state) || (cannotPush(state) && !isPushed(state)),
  hint(state) {
    if (cannotPush(state)) return 'blocked.jobs';
    return hasExtension(state.viewer.settings, 'machineAccounts') ? 'assets:push.hint' : undefined;
  },
  affects: (isOn) => (isOn ? {} : { auto_generate_key: false }),
};

const commandFilters: FormGroup<SystemUser> = {
  title: 'navigation:commandFilters',
  isFolded: true,
  fields: [{ field: 'cmd_filters', input: pickMany(commandFilterPicker), initial: [] }],
};

const switching: FormGroup<SystemUser> = {
  title: 'assets:group.switch',
  isFolded: true,
  fields: [
    'su_enabled',
    {
      field: 'su_from',
      input: pickOne({ ...systemUserPicker(), source: { resource: 'switchSources' } }),
      required: true,
      when: ({ values }) => values.su_enabled === true,
    },
  ],
};

const authentication = (...fields: FieldList<SystemUser>): FormGroup<SystemUser> => ({
  title: 'group.authentication',
  fields,
});
const push = (...fields: FieldList<SystemUser>): FormGroup<SystemUser> => ({
  title: 'assets:group.push',
  isFolded: true,
  fields: [autoPush, ...fields],
});
const other = (...fields: FieldList<SystemUser>): FormGroup<SystemUser> => ({
  title: 'group.other',
  isFolded: true,
  fields: [priorityField, ...fields, 'comment'],
});

function layoutFor(protocol: Protocol, isAdmin: boolean): FormGroup<SystemUser>[] {
  const basic = (...fields: FieldList<SystemUser>): FormGroup<SystemUser> => ({
    title: 'group.basic',
    fields: ['name', { field: 'protocol', initial: protocol, disabled: true }, ...fields],
  });
  const named = basic(username, dynamicUsername);
  if (isAdmin)
    return [
      basic(username, { field: 'type', initial: 'admin', when: () => false }),
      authentication(...passwordOrKey),
      commandFilters,
      other(sftpRoot),
    ];
  switch (protocol) {
    case 'ssh': {
      const pushed: FieldList<SystemUser> = [
        { field: 'sudo', hint: 'assets:hint.sudo', required: true, when: isPushed },
        { field: 'shell', required: true, when: isPushed },
      ];
      return [
        named,
        authentication(loginMode, generateKey, ...passwordOrKey),
        push(...pushed, { field: 'home', when: systemGroups.when }, systemGroups),
        commandFilters,
        switching,
        other(sftpRoot),
      ];
    }
    case 'rdp':
      return [named, authentication(loginMode, generateKey, password, 'ad_domain'), push(systemGroups), other()];
    case 'vnc':
    case 'telnet':
      return [named, authentication(loginMode, password), other()];
    case 'k8s':
      return [basic(), authentication({ field: 'token', input: secretInput(CodeArea), required: isCreating }), other()];
    default:
      return [basic(username), authentication(loginMode, password), other()];
  }
}

function choose([type, given]: (string | undefined)[]): Variant<'systemUsers'> {
  const isAdmin = type === 'admin';
  const protocol = PROTOCOLS.find((each) => each === given) ?? 'ssh';
  return {
    source: { resource: isAdmin ? 'adminUsers' : 'systemUsers' },
    screens: 'systemUsers',
    definition: {
      groups: layoutFor(protocol, isAdmin),
      // The API's own default is to push.
      toPayload: (values, state) =>
        isCreating(state) && !isAdmin && !canPush(protocol) ? { ...values, auto_push: false } : values,
      next: (_, { catalogue }) =>
        catalogue.link('systemUsers', 'list', { activeTab: isAdmin ? 'AdminUserList' : 'CommonUserList' }),
    },
  };
}

export function SystemUserForm(): ReactNode {
  return <VariantForm resource="systemUsers" keys={['type', 'protocol']} choose={choose} />;
}
