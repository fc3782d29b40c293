import { PeopleAddRegular } from '@fluentui/react-icons/svg/people-add';
import type { UserRow } from '@contract/endpoints/identity';
import { type Action, alsoBlocked, notInRoot } from '@kit/actions/action';
import { extendExpiry } from '@kit/actions/extendExpiry';
import { idsOf } from '@kit/actions/standard';
import { previewing } from '@kit/consequences/previewing';
import { readAgain } from '@kit/transfer/edit/patching';
import { resourceApi } from '@store/resourceApi';
import { groupPicker } from '../pickers';
import { canControl } from './rights';

const addToGroup: Action<UserRow> = {
  id: 'addToGroup',
  title: 'users:addToGroup',
  icon: <PeopleAddRegular />,
  target: 'many',
  isDivisible: true,
  blocked: notInRoot,
  asks: [{ title: 'users:whichGroup', picker: groupPicker }],
  isAlreadyDone: (user, { answers }) => user.groups.includes(answers[0]?.value ?? ''),
  confirm: 'users:addToGroup.question',
  warning: 'users:addToGroup.warning',
  preview: previewing(({ answers }) => ({ kind: 'update', added: { groups: answers.map(({ value }) => value) } })),
  done: 'users:addToGroup.done',
  async run(context) {
    const { send, answers } = context;
    const usergroup = answers[0]?.value ?? '';
    // A core refuses the whole call if one of them is a member already.
    const users = await readAgain(send, 'users', idsOf(context));
    const joining = idsOf(context).filter((id) => !(users.get(id)?.groups ?? []).includes(usergroup));
    if (joining.length > 0)
      await send(resourceApi('groupMembers').createMany, { body: joining.map((user) => ({ user, usergroup })) });
  },
};

const actions: Action<UserRow>[] = [addToGroup, alsoBlocked(extendExpiry, canControl)];

export default actions;
