import { Button } from '@fluentui/react-components';
import { AddRegular } from '@fluentui/react-icons/svg/add';
import { EditRegular } from '@fluentui/react-icons/svg/edit';
import type { JsonObject } from '@contract/api/json';
import type { GroupMappingRow } from '@contract/endpoints/groupMappings';
import { groupPicker } from '@features/users/public';
import { type Action, notInRoot } from '@kit/actions/action';
import { remove } from '@kit/actions/standard';
import { type FormDefinition, isUpdating } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { pickOne } from '@kit/form/inputs/RemotePicker';
import { TextInput } from '@kit/form/inputs/textInputs';
import type { Form } from '@kit/form/useForm';
import { defineScreens } from '@kit/screens';
import { Modal } from '@kit/ui/Modal';
import type { Tools } from '@kit/ui/useTools';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { syncDirectory } from '../panels/directorySync';
import { Forecast } from './Forecast';

const form: FormDefinition<GroupMappingRow> = {
  groups: [
    {
      fields: [
        { field: 'source', disabled: isUpdating },
        { field: 'claim', when: ({ values }) => values.source === 'openid', hint: 'settings:mapping.hint.claim' },
        {
          field: 'outside_group',
          input: TextInput,
          hint: ({ values }) =>
            values.source === 'openid' ? 'settings:mapping.hint.value' : 'settings:mapping.hint.dn',
        },
        { field: 'group', input: pickOne(groupPicker), disabled: isUpdating, hint: 'settings:mapping.hint.group' },
        'comment',
      ],
    },
  ],
};

async function showDryRun({ send, dialogs, t }: Tools, body: JsonObject): Promise<void> {
  const forecast = await send(operationApi('forecastMappings'), { body });
  await dialogs.open((close) => (
    <Modal
      title={t(body.source === 'openid' ? 'settings:mapping.atSignIn' : 'settings:mapping.atSync')}
      size="medium"
      buttons={<Button onClick={() => close()}>{t('close')}</Button>}
      onClose={() => close()}
    >
      <Forecast forecast={forecast} />
    </Modal>
  ));
}

async function edit(tools: Tools, record?: GroupMappingRow): Promise<boolean> {
  const { dialogs, send, t } = tools;
  const { create, patch } = resourceApi('groupMappings');
  // It resolves false, so that the form does not count as saved.
  const tryOut = ({ submit, state }: Form): Promise<boolean> =>
    submit(async () => {
      await showDryRun(tools, { ...(state.values as JsonObject), ...(record && { replaces: record.id }) });
      return false;
    }, 'settings:mapping.dryRunFailed');
  const isSaved = await dialogs.open<boolean>((close) => (
    <FormDialog
      title={t(record ? 'settings:mapping.edit' : 'settings:mapping.create')}
      mode={record ? 'edit' : 'new'}
      source={{ resource: 'groupMappings' }}
      definition={form}
      record={record}
      commands={(shown) => [{ id: 'dryRun', title: t('settings:mapping.dryRun'), run: () => void tryOut(shown) }]}
      onSubmit={(values) => {
        const body = values as Partial<GroupMappingRow>;
        return record ? send(patch, { id: record.id, body }) : send(create, { body });
      }}
      onClose={close}
    />
  ));
  return isSaved === true;
}

const dryRun = (source: GroupMappingRow['source']): Action<GroupMappingRow> => ({
  id: `dryRun.${source}`,
  title: `settings:mapping.dryRun.${source}`,
  menu: 'settings:mapping.dryRun',
  target: 'none',
  failed: 'settings:mapping.dryRunFailed',
  run: (tools) => showDryRun(tools, { source }),
});

export default defineScreens('groupMappings', {
  list: {
    columns: ['outside_group', 'source', 'group', 'org_name', 'comment'],
    more: ['claim', 'date_created', 'created_by'],
    empty: 'settings:mapping.empty',
  },
  actions: [
    {
      id: 'create',
      title: 'action.create',
      icon: <AddRegular />,
      keys: 'c',
      target: 'none',
      blocked: notInRoot,
      done: 'settings:mapping.saved',
      run: (tools) => edit(tools),
    },
    dryRun('ldap'),
    dryRun('openid'),
    {
      id: 'sync',
      title: 'settings:sync',
      target: 'none',
      failed: 'settings:sync.failed',
      run: async (tools) => syncDirectory(tools),
    },
    {
      id: 'update',
      title: 'action.update',
      icon: <EditRegular />,
      keys: 'e',
      target: 'one',
      done: 'settings:mapping.saved',
      run: (context) => edit(context, context.row),
    },
    { ...remove, warning: 'settings:mapping.removeWarning' },
  ],
});
