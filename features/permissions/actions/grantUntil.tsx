import { KeyMultipleRegular } from '@fluentui/react-icons/svg/key-multiple';
import { DateTime } from 'luxon';
import { HOST_PROTOCOLS } from '@contract/assets/protocols';
import type { AssetRow } from '@contract/endpoints/assets';
import type { AssetPermissionRow } from '@contract/endpoints/permissions';
import { systemUserPicker } from '@features/assets/public';
import { userPicker } from '@features/users/public';
import { type Action, type ActionContext, notInRoot } from '@kit/actions/action';
import { idsOf } from '@kit/actions/standard';
import { Consequences } from '@kit/consequences/Consequences';
import { resourceApi } from '@store/resourceApi';

/** Keeps the rule's name within a core's 128 characters. */
const LONGEST_PART = 48;

function ruleFor(context: ActionContext): Partial<AssetPermissionRow> {
  const [user, systemUser, until] = context.answers.map(({ value }) => value);
  return {
    users: [user ?? ''],
    assets: idsOf(context),
    system_users: [systemUser ?? ''],
    actions: ['connect'],
    date_expired: until,
  };
}

const grantUntil: Action<AssetRow> = {
  id: 'grantUntil',
  title: 'permissions:grantUntil',
  icon: <KeyMultipleRegular />,
  target: 'many',
  blocked: notInRoot,
  asks: [
    { title: 'permissions:whichUser', picker: userPicker },
    { title: 'permissions:whichSystemUser', picker: systemUserPicker({ protocol__in: HOST_PROTOCOLS.join(',') }) },
    { title: 'action.untilWhen' },
  ],
  confirm: 'permissions:grantUntil.question',
  warning: 'permissions:grantUntil.warning',
  preview: (context) => (
    <Consequences writes={[{ kind: 'create', resource: 'assetPermissions', record: {}, values: ruleFor(context) }]} />
  ),
  async run(context) {
    const { send, catalogue, rows, row, notify, t } = context;
    const [user, systemUser, until] = context.answers;
    if (!user || !systemUser || !until) return false;
    const username = user.row?.username;
    const parts = [typeof username === 'string' ? username : '', row.hostname].map((part) =>
      part.slice(0, LONGEST_PART),
    );
    const name = `${parts.join(' → ')}${rows.length > 1 ? ` +${rows.length - 1}` : ''} ${DateTime.now().toFormat('yyyy-MM-dd HH:mm:ss')}`;
    const rule = await send(resourceApi('assetPermissions').create, { body: { name, ...ruleFor(context) } });
    const to = catalogue.link('assetPermissions', 'detail', { id: rule.id });
    return notify({
      intent: 'success',
      text: t('form.created', { name }),
      link: to ? { to, text: t('open') } : undefined,
    });
  },
};

export default [grantUntil];
