import { isBlank } from '@contract/api/json';
import type { WritableOf } from '@contract/endpoints';
import { hasExtension, hasService, isLicensed } from '@contract/settings/publicSettings';
import { effectGroup } from '@kit/consequences/effectGroup';
import { type FormState, isCreating, isUpdating } from '@kit/form/definition';
import type { PageForm } from '@kit/form/FormPage';
import { lifetimeField } from '@kit/form/inputs/lifetime';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { secretInput } from '@kit/form/inputs/textInputs';
import { allows, isInRoot } from '@kit/registry/access';
import type { MessageKey } from '@kit/text/useText';
import { groupPicker } from '../pickers';
import { passwordField } from './PasswordWithPolicy';
import { isGuestOnly, signInObstacle } from './rights';

type User = WritableOf<'users'>;

const isLocal = ({ values }: FormState<User>): boolean => values.source === 'local';
const inRoot = ({ viewer }: FormState<User>): boolean => isInRoot(viewer);
const lacksMail = ({ viewer }: FormState<User>): boolean => !hasService(viewer.settings, 'mail');
const isGuest = ({ record }: FormState<User>): boolean => isGuestOnly(record);
const isOwn = (state: FormState<User>): boolean => !isGuest(state);
const lacksControl = ({ record }: FormState<User>): boolean => signInObstacle(record) !== undefined;
const takesPassword = (state: FormState<User>): boolean =>
  isLocal(state) && !lacksControl(state) && (isUpdating(state) || state.values.password_strategy === 'custom');

const linksIdentities = ({ viewer }: FormState<User>): boolean => hasExtension(viewer.settings, 'linkedIdentities');
const cannotLink = (state: FormState<User>): boolean =>
  linksIdentities(state) && !allows({ permission: 'superAdmin' }, state.viewer);

function sourceHint(state: FormState<User>): MessageKey | undefined {
  const { values, record } = state;
  if (lacksControl(state)) return undefined;
  if (cannotLink(state)) return 'users:source.systemAdminOnly';
  if (!linksIdentities(state) || values.source === record?.source) return undefined;
  if (values.source === 'ldap') return 'users:source.ldap';
  return values.source === 'openid' ? 'users:source.openid' : undefined;
}

const password = passwordField(
  'password',
  ({ values }: FormState<User>) => values.role === 'Admin' || (values.org_roles ?? []).includes('Admin'),
);

export const userForm: PageForm<User> = {
  groups: [
    {
      title: 'group.account',
      fields: [
        { field: 'name', disabled: isGuest },
        { field: 'username', disabled: lacksControl, hint: ({ record }) => signInObstacle(record) },
        { field: 'email', disabled: lacksControl },
        { field: 'groups', input: pickMany(groupPicker), initial: [], disabled: inRoot },
      ],
    },
    {
      title: 'group.authentication',
      fields: [
        {
          field: 'password_strategy',
          when: (state) => isCreating(state) && isLocal(state),
          initial: (state) => (lacksMail(state) ? 'custom' : undefined),
          disabled: lacksMail,
          hint: (state) => (lacksMail(state) ? 'blocked.mail' : undefined),
        },
        { ...password, input: secretInput(password.input), when: takesPassword, required: isCreating },
        {
          field: 'need_update_password',
          when: (state) => takesPassword(state) && (isCreating(state) || !isBlank(state.values.password)),
        },
        { field: 'public_key', when: (state) => isUpdating(state) && !lacksControl(state) },
        { field: 'mfa_level', when: isOwn, disabled: lacksControl },
      ],
    },
    {
      title: 'group.security',
      fields: [
        { field: 'role', when: ({ viewer }) => allows({ permission: 'superAdmin' }, viewer) },
        {
          field: 'org_roles',
          when: ({ viewer }) => isLicensed(viewer.settings),
          disabled: inRoot,
          required: (state) => !inRoot(state),
        },
        { ...lifetimeField(365), disabled: lacksControl },
      ],
    },
    {
      title: 'group.other',
      isFolded: true,
      fields: [
        {
          field: 'source',
          disabled: (state) => (isCreating(state) ? cannotLink(state) : lacksControl(state)),
          hint: sourceHint,
        },
        ...(['phone', 'wechat', 'comment'] as const).map((field) => ({ field, when: isOwn })),
      ],
    },
    effectGroup('users'),
  ],
};
