import { PersonSwapRegular } from '@fluentui/react-icons/svg/person-swap';
import { hasExtension } from '@contract/settings/publicSettings';
import type { TicketRow } from '@contract/tickets/tickets';
import { userPicker } from '@features/users/public';
import type { Action } from '@kit/actions/action';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { pickMany } from '@kit/form/inputs/RemotePicker';
import { operationApi } from '@store/operationApi';

function formFor(ticket: string): FormDefinition<{ assignees: string[] }> {
  const input = pickMany({ ...userPicker, source: { resource: 'approverSuggestions', parameters: { ticket } } });
  const metadata = { type: 'field', required: true } as const;
  return {
    groups: [
      { fields: [{ field: 'assignees', title: 'tickets:approvers', hint: 'tickets:flow.anyOne', metadata, input }] },
    ],
  };
}

export const reassign: Action<TicketRow> = {
  id: 'reassign',
  title: 'tickets:reassign',
  icon: <PersonSwapRegular />,
  target: 'one',
  applies: ({ row, viewer }) => hasExtension(viewer.settings, 'ticketTracking') && row.can_reassign === true,
  done: 'tickets:reassign.done',
  async run({ send, dialogs, row, t }) {
    const { id: ticket, title: name } = row;
    const definition = formFor(ticket);
    const isSaved = await dialogs.open<boolean>((close) => (
      <FormDialog
        title={t('tickets:reassign.title', { name })}
        mode="new"
        definition={definition}
        confirm="tickets:reassign"
        failed="tickets:reassign.failed"
        onSubmit={(values) => send(operationApi('reassignTicket'), { parameters: { ticket }, body: values })}
        onClose={close}
      />
    ));
    return isSaved === true;
  },
};
