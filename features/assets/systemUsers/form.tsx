import type { ComponentProps, ReactNode } from 'react';
import { textOf } from '@contract/api/json';
import { canPush, type Protocol, PROTOCOLS } from '@contract/assets/protocols';
import { hasExtension, hasService } from '@contract/settings/publicSettings';
import { priorityField } from '@kit/form/commonFields';
import { type FormField, type FormGroup, type FormState, isCreating, isUpdating } from '@kit/form/definition';
import type { FormPage } from '@kit/form/FormPage';
import { pickMany, pickOne } from '@kit/form/inputs/RemotePicker';
import { CodeArea, secretInput } from '@kit/form/inputs/textInputs';
import { VariantForm } from '@kit/form/VariantForm';
import { commandFilterPicker, systemUserPicker } from '../pickers';

const isManual = ({ values }: FormState): boolean => values.login_mode === 'manual';
const isDynamic = ({ values }: FormState): boolean => values.username_same_with_user === true;
const isPushed = ({ values }: FormState): boolean => values.auto_push === true;
const takesSecret = (state: FormState): boolean => !isManual(state) && state.values.auto_generate_key !== true;
const cannotPush = ({ viewer }: FormState): boolean => !hasService(viewer.settings, 'jobs');

const username: FormField = {
  field: 'username',
  required: (state) => state.values.protocol !== 'vnc' && !isManual(state) && !isDynamic(state),
  disabled: isDynamic,
  // Follows the name only while the user has not chosen a folder of their own.
  affects: (name, { values, record }) =>
    !record && ['', `/home/${textOf(values.username)}`].includes(textOf(values.home))
      ? { home: name ? `/home/${textOf(name)}` : '' }
      : {},
};

const dynamicUsername: FormField = {
  field: 'username_same_with_user',
  disabled: isUpdating,
  affects: (isOn) => (isOn ? { username: '', home: '' } : {}),
};
const loginMode: FormField = {
  field: 'login_mode',
  affects: (mode) => (mode === 'manual' ? { auto_push: false, auto_generate_key: false } : {}),
};
const password: FormField = { field: 'password', when: takesSecret };
const passwordOrKey: FormField[] = [
  { ...password, hint: 'assets:hint.passphrase' },
  { field: 'private_key', when: takesSecret },
];
const sftpRoot: FormField = { field: 'sftp_root', required: true, hint: 'assets:hint.sftpRoot' };
const systemGroups: FormField = {
  field: 'system_groups',
  hint: 'hint.commas',
  when: (state) => isPushed(state) && !isDynamic(state),
};

// Generated credentials are of use only once they are pushed.
const generateKey: FormField = {
  field: 'auto_generate_key',
  when: (state) => isCreating(state) && !cannotPush(state),
  disabled: isManual,
  affects: (isOn) => (isOn ? { auto_push: true } : {}),
};

const autoPush: FormField = {
  field: 'auto_push',
  initial: false,
  disabled: (state) => isManual(state) || (cannotPush(state) && !isPushed(state)),
  hint(state) {
    if (cannotPush(state)) return 'blocked.jobs';
    return hasExtension(state.viewer.settings, 'machineAccounts') ? 'assets:push.hint' : undefined;
  },
  affects: (isOn) => (isOn ? {} : { auto_generate_key: false }),
};

const commandFilters: FormGroup = {
  title: 'navigation:commandFilters',
  fields: [{ field: 'cmd_filters', input: pickMany(commandFilterPicker), initial: [] }],
};

const switching: FormGroup = {
  title: 'assets:group.switch',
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

const authentication = (...fields: FormGroup['fields']): FormGroup => ({ title: 'group.authentication', fields });
const push = (...fields: FormGroup['fields']): FormGroup => ({
  title: 'assets:group.push',
  fields: [autoPush, ...fields],
});
const other = (...fields: FormGroup['fields']): FormGroup => ({
  title: 'group.other',
  fields: [priorityField, ...fields, 'comment'],
});

function layoutFor(protocol: Protocol, isAdmin: boolean): FormGroup[] {
  const basic = (...fields: FormGroup['fields']): FormGroup => ({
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
      const pushed = [{ field: 'sudo', hint: 'assets:hint.sudo' } as const, { field: 'shell' }].map((field) => ({
        ...field,
        required: true,
        when: isPushed,
      }));
      return [
        named,
        authentication(loginMode, generateKey, ...passwordOrKey),
        push(...pushed, { ...systemGroups, field: 'home', hint: undefined }, systemGroups),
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

function choose([type, given]: (string | undefined)[]): ComponentProps<typeof FormPage> {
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
