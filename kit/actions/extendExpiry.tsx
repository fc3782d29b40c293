import { CalendarArrowRightRegular } from '@fluentui/react-icons/svg/calendar-arrow-right';
import { parseWireTime } from '@contract/time/datetime';
import { keyOf } from '@contract/endpoints';
import { resourceApi } from '@store/resourceApi';
import { previewing } from '../consequences/previewing';
import { type Action, notInRoot } from './action';

type Expiring = { date_expired: string | null };

const endsBefore = (row: Expiring, time: string): boolean =>
  (parseWireTime(row.date_expired ?? '')?.toMillis() ?? Infinity) < Date.parse(time);

/** For any record with a `date_expired`. It never brings an end forward. */
export const extendExpiry: Action<Expiring> = {
  id: 'extendExpiry',
  title: 'action.extend',
  icon: <CalendarArrowRightRegular />,
  target: 'many',
  isDivisible: true,
  blocked: notInRoot,
  asks: [{ title: 'action.untilWhen' }],
  isAlreadyDone: (row, { answers: [until] }) => until !== undefined && !endsBefore(row, until.value),
  confirm: 'action.extendQuestion',
  warning: 'action.extendWarning',
  preview: previewing(({ row, answers: [until] }) =>
    until && endsBefore(row, until.value) ? { kind: 'update', values: { date_expired: until.value } } : undefined,
  ),
  done: 'action.extended',
  async run({ send, source: { resource }, rows, answers: [until] }) {
    // One by one, as a core's bulk update is known to work for users and assets only.
    for (const row of rows) {
      if (until && endsBefore(row, until.value))
        await send(resourceApi(resource).patch, { id: keyOf(resource, row), body: { date_expired: until.value } });
    }
  },
};
