import { LinkRegular } from '@fluentui/react-icons/svg/link';
import { LinkDismissRegular } from '@fluentui/react-icons/svg/link-dismiss';
import type { UserRow } from '@contract/endpoints/identity';
import { type Action, unlessEveryRow } from '@kit/actions/action';
import { idsOf } from '@kit/actions/standard';
import { operationApi } from '@store/operationApi';

const access = { permission: 'superAdmin', extension: 'linkedIdentities' } as const;

const linkIdentity: Action<UserRow> = {
  id: 'linkIdentity',
  title: 'users:link',
  icon: <LinkRegular />,
  target: 'one',
  access,
  asks: [
    { title: 'users:link.which', empty: 'users:link.nobody', picker: { source: { resource: 'unlinkedIdentities' } } },
  ],
  confirm: 'users:link.question',
  warning: 'users:link.warning',
  done: 'users:link.done',
  run: (context) =>
    context.send(operationApi('linkIdentity'), {
      parameters: { id: idsOf(context)[0] },
      body: { identity: context.answers[0]?.value },
    }),
};

const unlinkIdentities: Action<UserRow> = {
  id: 'unlinkIdentities',
  title: 'users:unlink',
  icon: <LinkDismissRegular />,
  target: 'many',
  isDivisible: true,
  isDangerous: true,
  access,
  blocked: unlessEveryRow((user) => (user.outside_identities ?? []).length > 0, 'users:blocked.notLinked'),
  confirm: 'users:unlink.question',
  warning: 'users:unlink.warning',
  done: 'users:unlink.done',
  async run(context) {
    for (const id of idsOf(context)) await context.send(operationApi('unlinkIdentities'), { parameters: { id } });
  },
};

export const linkActions = [linkIdentity, unlinkIdentities];
