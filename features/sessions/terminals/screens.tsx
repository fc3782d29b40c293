import { DatabaseRegular } from '@fluentui/react-icons/svg/database';
import { TableEditRegular } from '@fluentui/react-icons/svg/table-edit';
import type { ReactNode } from 'react';
import type { TerminalRow } from '@contract/endpoints/sessions';
import { type Action, notInRoot } from '@kit/actions/action';
import { idsOf, leadsTo, removeOne, update } from '@kit/actions/standard';
import { overview } from '@kit/detail/overview';
import type { FieldOf, FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { pickOne } from '@kit/form/inputs/RemotePicker';
import type { Column } from '@kit/list/definition';
import { defineScreens } from '@kit/screens';
import type { MessageKey } from '@kit/text/useText';
import { PlainText, statusBy } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { resourceApi } from '@store/resourceApi';

const source = { resource: 'terminals' } as const;

function measure(name: keyof NonNullable<TerminalRow['stat']>, title: MessageKey, unit = ''): Column<TerminalRow> {
  function Measure({ row }: FormatterProps<TerminalRow>): ReactNode {
    return <PlainText text={row.stat ? row.stat[name].toFixed(1) + unit : ''} />;
  }
  return { field: `stat.${name}`, title, cell: Measure };
}

function storageFields(valueField?: string): FieldOf<TerminalRow>[] {
  return [
    {
      field: 'command_storage',
      required: true,
      input: pickOne({ source: { resource: 'commandStorages' }, valueField }),
    },
    { field: 'replay_storage', required: true, input: pickOne({ source: { resource: 'replayStorages' }, valueField }) },
  ];
}

const storagesForm: FormDefinition<TerminalRow> = { groups: [{ fields: storageFields() }] };

const setStorages: Action<TerminalRow> = {
  id: 'setStorages',
  title: 'sessions:terminal.setStorages',
  icon: <TableEditRegular />,
  keys: 'shift+u',
  target: 'many',
  done: 'sessions:terminal.storagesSet',
  applies: ({ listing }) => listing !== undefined,
  run: async (context) =>
    (await context.dialogs.open<boolean>((close) => (
      <FormDialog
        title={context.t('sessions:terminal.setStorages')}
        mode="new"
        source={source}
        definition={storagesForm}
        onSubmit={(values) =>
          context.send(resourceApi('terminals').patchMany, { body: idsOf(context).map((id) => ({ id, ...values })) })
        }
        onClose={close}
      />
    ))) ?? false,
};

const openStorages: Action<TerminalRow> = {
  id: 'storages',
  title: 'navigation:storages',
  icon: <DatabaseRegular />,
  target: 'none',
  ...leadsTo(({ catalogue }) => catalogue.linkToPage('storages')),
};

export default defineScreens('terminals', {
  list: {
    columns: [
      'name',
      'remote_addr',
      'session_online',
      measure('cpu_load', 'sessions:terminal.cpu'),
      measure('disk_used', 'sessions:terminal.disk', '%'),
      measure('memory_used', 'sessions:terminal.memory', '%'),
      { field: 'status', cell: statusBy({ normal: 'good', high: 'warning', critical: 'bad', offline: 'off' }) },
      'is_active',
      'is_alive',
    ],
    more: ['type', 'command_storage', 'replay_storage'],
    // A core ignores `search` here.
    searchAs: 'name',
  },
  form: {
    groups: [
      { title: 'group.basic', fields: ['name', 'remote_addr', ...storageFields('name')] },
      { title: 'group.other', fields: ['comment'] },
    ],
  },
  detail: {
    tabs: [
      overview('detail', ['id', 'name', 'remote_addr', 'command_storage', 'replay_storage', 'date_created', 'comment']),
    ],
  },
  actions: [
    openStorages,
    { ...update, blocked: (context) => (context.listing ? undefined : notInRoot(context)) },
    setStorages,
    { ...removeOne, applies: ({ listing }) => listing !== undefined },
  ],
});
