import { KeyMultipleRegular } from '@fluentui/react-icons/svg/key-multiple';
import { DateTime } from 'luxon';
import { textOf } from '@contract/json';
import { HOST_PROTOCOLS } from '@contract/protocols';
import { systemUserPicker } from '@features/assets/public';
import { userPicker } from '@features/users/public';
import { type Action, notInRoot } from '@kit/actions/action';
import { idsOf } from '@kit/actions/standard';

/** Keeps the rule's name within a core's 128 characters. */
const LONGEST_PART = 48;

const grantUntil: Action = {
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
  async run(context) {
    const { client, catalogue, rows, row, notify, t } = context;
    const [user, systemUser, until] = context.answers;
    if (!user || !systemUser || !until) return false;
    const parts = [user.row?.username, row.hostname].map((part) => textOf(part).slice(0, LONGEST_PART));
    const name = `${parts.join(' → ')}${rows.length > 1 ? ` +${rows.length - 1}` : ''} ${DateTime.now().toFormat('yyyy-MM-dd HH:mm:ss')}`;
    const rule = await client.create(
      { resource: 'assetPermissions' },
      {
        name,
        users: [user.value],
        assets: idsOf(context),
        system_users: [systemUser.value],
        actions: ['connect'],
        date_expired: until.value,
      },
    );
    const to = catalogue.link('assetPermissions', 'detail', { id: textOf(rule.id) });
    return notify({
      intent: 'success',
      text: t('form.created', { name }),
      link: to ? { to, text: t('open') } : undefined,
    });
  },
};

export default [grantUntil];
