import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { waitsFor } from '@contract/tickets/tickets';
import { canFilter, type Check, listCheck, readIfShort } from '@kit/attention/check';
import { STRANDED } from './waiting';

const shared = { subject: 'dashboard:check.requests', tone: 'warning', resource: 'tickets' } as const;
const access = { permission: 'audit', licence: true } as const;

const waiting: Check = {
  subject: shared.subject,
  access,
  run(tools) {
    const { send, organisation, viewer } = tools;
    const { id } = viewer.profile;
    const isHere = (home: string): boolean =>
      home === organisation || [home, organisation].includes(ROOT_ORGANISATION_ID);
    return listCheck({
      ...shared,
      access,
      text: 'dashboard:concern.requests',
      scope: { waiting_for: id },
      filter: { in_this_org: 'true' },
      // On a core the tab of those that wait has picked its rows by id already.
      query: { activeTab: canFilter(tools) ? 'WaitingTicketList' : 'AssignedTicketList' },
      async findOnCore() {
        const assigned = await readIfShort(send, 'tickets', { assignees__id: id, status: 'open' });
        return assigned?.filter((ticket) => waitsFor(ticket, id) && isHere(ticket.org_id));
      },
    }).run(tools);
  },
};

const stranded = listCheck({
  ...shared,
  access: { ...access, permission: 'admin', extension: 'ticketTracking' },
  text: 'dashboard:concern.stranded',
  scope: STRANDED,
  filter: { in_this_org: 'true' },
  query: { activeTab: 'StrandedTicketList' },
});

export default [waiting, stranded];
