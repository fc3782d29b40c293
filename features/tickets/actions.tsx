import { AddRegular } from '@fluentui/react-icons/svg/add';
import { ArrowRepeatAllRegular } from '@fluentui/react-icons/svg/arrow-repeat-all';
import { TaskListLtrRegular } from '@fluentui/react-icons/svg/task-list-ltr';
import { isRequestType, type TicketRow } from '@contract/tickets/tickets';
import type { Action } from '@kit/actions/action';
import { leadsTo } from '@kit/actions/standard';

const FORMS = { apply_asset: 'requestAssets', apply_application: 'requestApplications' } as const;

export const requestActions = Object.values(FORMS).map((page, index): Action => ({
  id: page,
  title: `navigation:${page}`,
  menu: 'tickets:request',
  icon: <AddRegular />,
  keys: index === 0 ? 'c' : undefined,
  target: 'none',
  ...leadsTo(({ catalogue }) => catalogue.linkToPage(page)),
}));

export const openQueue: Action = {
  id: 'queue',
  title: 'navigation:approvalQueue',
  icon: <TaskListLtrRegular />,
  target: 'none',
  ...leadsTo(({ catalogue }) => catalogue.linkToPage('approvalQueue')),
};

export const requestAgain: Action<TicketRow> = {
  id: 'requestAgain',
  title: 'tickets:requestAgain',
  icon: <ArrowRepeatAllRegular />,
  target: 'one',
  applies: ({ row, viewer }) => isRequestType(row.type) && row.applicant === viewer.profile.id,
  ...leadsTo(({ catalogue, row }) => {
    const { id, type } = row;
    return isRequestType(type) ? catalogue.linkToPage(FORMS[type], { again: id }) : undefined;
  }),
};
