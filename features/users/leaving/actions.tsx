import { PersonArrowRightRegular } from '@fluentui/react-icons/svg/person-arrow-right';
import type { UserRow } from '@contract/endpoints/identity';
import type { Action } from '@kit/actions/action';
import { operationApi } from '@store/operationApi';
import { userPicker } from '../pickers';
import { signInObstacle } from '../users/rights';
import { Preview } from './Preview';

const { source } = userPicker;
const successorPicker = {
  ...userPicker,
  source: { ...source, parameters: { ...source.parameters, is_active: 'true' } },
};

const offboard: Action<UserRow> = {
  id: 'offboard',
  title: 'users:offboard',
  icon: <PersonArrowRightRegular />,
  target: 'one',
  isDangerous: true,
  blocked: ({ row, viewer }) => (row.id === viewer.profile.id ? 'users:offboard.self' : signInObstacle(row)),
  asks: [{ title: 'users:offboard.successor', picker: successorPicker, role: 'users:offboard.heir' }],
  confirm: 'users:offboard.question',
  warning: 'users:offboard.warning',
  preview: ({ row, answers: [successor] }) => successor && <Preview id={row.id} successor={successor} />,
  done: 'users:offboard.done',
  async run({ row: { id }, answers, send, catalogue, navigate }) {
    await send(operationApi('offboard'), { parameters: { id }, body: { successor: answers[0]?.value ?? '' } });
    const report = catalogue.link('users', 'detail', { id, activeTab: 'Offboarding' });
    if (report) void navigate(report);
  },
};

const actions: Action<UserRow>[] = [offboard];

export default actions;
