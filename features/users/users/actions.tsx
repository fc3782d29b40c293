import { HomePersonRegular } from '@fluentui/react-icons/svg/home-person';
import { PersonAddRegular } from '@fluentui/react-icons/svg/person-add';
import { PersonSubtractRegular } from '@fluentui/react-icons/svg/person-subtract';
import type { OperationName } from '@contract/endpoints';
import type { UserRow } from '@contract/endpoints/identity';
import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { isLicensed } from '@contract/settings/publicSettings';
import { type Action, alsoBlocked, needsService, unlessEveryRow } from '@kit/actions/action';
import { removing } from '@kit/actions/removing';
import { activate, clone, create, deactivate, idsOf, remove, update } from '@kit/actions/standard';
import { previewing } from '@kit/consequences/previewing';
import type { Toggle } from '@kit/detail/overview';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { isInRoot } from '@kit/registry/access';
import { exportRows, updateSelected } from '@kit/transfer/actions';
import { operationApi } from '@store/operationApi';
import { groupPicker } from '../pickers';
import { importUsers } from './importUsers';
import { InviteDialog } from './InviteDialog';
import { linkActions } from './linkActions';
import { canControl } from './rights';

const canUpdate = unlessEveryRow<UserRow>((user) => user.can_update, 'users:blocked.outranks');
const canDelete = unlessEveryRow<UserRow>((user) => user.can_delete, 'users:blocked.protected');
const notOneself = unlessEveryRow<UserRow>(
  (user, { viewer }) => user.id !== viewer.profile.id,
  'users:blocked.oneself',
);

const inOneOrganisation: Pick<Action<UserRow>, 'access' | 'applies'> = {
  access: { permission: 'admin', licence: true },
  applies: ({ viewer }) => !isInRoot(viewer),
};

const invite: Action<UserRow> = {
  id: 'invite',
  title: 'users:invite',
  icon: <PersonAddRegular />,
  target: 'none',
  ...inOneOrganisation,
  done: 'users:invite.done',
  run: async ({ dialogs }) => (await dialogs.open<boolean>((close) => <InviteDialog onClose={close} />)) === true,
};

const removeMember: Action<UserRow> = {
  id: 'removeMember',
  title: 'users:removeMember',
  icon: <PersonSubtractRegular />,
  target: 'many',
  isDangerous: true,
  ...inOneOrganisation,
  blocked: canDelete,
  confirm: 'users:removeMember.question',
  warning: 'users:removeMember.warning',
  preview: previewing(({ row }) => ({ kind: 'delete', resource: 'organisationMembers', record: { user: row.id } })),
  done: 'users:removeMember.done',
  run: (context) =>
    removing(context, async () => {
      // One by one: a core's bulk call removes every member when its `spm` goes missing.
      for (const id of idsOf(context)) await context.send(operationApi('removeMember'), { parameters: { id } });
    }),
};

const adopt: Action<UserRow> = {
  id: 'adopt',
  title: 'users:adopt',
  icon: <HomePersonRegular />,
  target: 'one',
  access: { permission: 'superAdmin', extension: 'guests' },
  applies: ({ row }) => row.is_guest === true,
  confirm: 'users:adopt.question',
  warning: 'users:adopt.warning',
  done: 'users:adopt.done',
  run: (context) => context.send(operationApi('adoptUser'), { parameters: { id: idsOf(context)[0] } }),
};

const removeAccount: Action<UserRow> = {
  ...remove,
  access: { permission: 'superAdmin' },
  blocked: canDelete,
  // The account goes from every organisation, not just from this one.
  preview: previewing(({ viewer }) => ({
    kind: 'delete',
    organisation: isLicensed(viewer.settings) ? ROOT_ORGANISATION_ID : undefined,
  })),
};

export const userActions: Action<UserRow>[] = [
  create,
  invite,
  { ...update, blocked: canUpdate },
  clone,
  alsoBlocked(activate, canControl),
  alsoBlocked(deactivate, canControl, notOneself),
  alsoBlocked(
    updateSelected([{ field: 'groups', input: pickMany(groupPicker) }, 'date_expired', 'comment']),
    canUpdate,
  ),
  importUsers,
  exportRows,
  ...linkActions,
  adopt,
  removeMember,
  removeAccount,
];

function userCall(
  operation: OperationName,
  action: Pick<Action<UserRow>, 'title' | 'confirm' | 'warning' | 'done' | 'isAlreadyDone'>,
  body?: Record<string, never>,
): Action<UserRow> {
  return {
    id: operation,
    target: 'one',
    blocked: canControl,
    ...action,
    run: (context) => context.send(operationApi(operation), { parameters: { id: idsOf(context)[0] }, body }),
  };
}

export const userQuickActions: (Action<UserRow> | Toggle<UserRow>)[] = [
  { field: 'is_active', blocked: (context) => canControl(context) ?? notOneself(context) },
  alsoBlocked(
    userCall('resetMfa', {
      title: 'users:resetMfa',
      confirm: 'users:resetMfa.question',
      warning: 'users:resetMfa.warning',
      done: 'users:resetMfa.done',
      isAlreadyDone: (user) => user.is_otp_secret_key_bound === false,
    }),
    notOneself,
  ),
  alsoBlocked(
    userCall(
      'mailPasswordReset',
      {
        title: 'users:resetPassword',
        confirm: 'users:resetPassword.question',
        warning: 'users:resetPassword.warning',
        done: 'users:mailSent',
      },
      {},
    ),
    needsService('mail'),
    unlessEveryRow<UserRow>((user) => user.source === 'local', 'users:blocked.notLocal'),
  ),
  alsoBlocked(
    userCall(
      'mailKeyReset',
      {
        title: 'users:resetKey',
        confirm: 'users:resetKey.question',
        warning: 'users:resetKey.warning',
        done: 'users:mailSent',
      },
      {},
    ),
    needsService('mail'),
    unlessEveryRow<UserRow>((user) => user.can_public_key_auth, 'users:blocked.noKeys'),
  ),
  alsoBlocked(
    userCall('unblockUser', { title: 'users:unblock', done: 'users:unblock.done' }),
    unlessEveryRow((user) => user.login_blocked, 'users:blocked.notLockedOut'),
  ),
];
