import { KeyResetRegular } from '@fluentui/react-icons/svg/key-reset';
import { PlugConnectedRegular } from '@fluentui/react-icons/svg/plug-connected';
import type { WritableOf } from '@contract/endpoints';
import type { AccountRow } from '@contract/endpoints/assets';
import { Connectivity } from '@features/assets/public';
import { taskAction } from '@features/jobs/public';
import { type Action, notInRoot } from '@kit/actions/action';
import { removeOne } from '@kit/actions/standard';
import type { FormDefinition, FormValues } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { KeyFileInput, PasswordInput, TextInput } from '@kit/form/inputs/textInputs';
import type { ListDefinition } from '@kit/list/definition';
import { exportRows } from '@kit/transfer/actions';
import { linkTo } from '@kit/values/basicFormatters';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { secretHistory } from '../secretHistory';
import { masked, viewSecret } from '../viewSecret';

const source = { resource: 'accounts' } as const;

const secretForm: FormDefinition<WritableOf<'accounts'>> = {
  groups: [
    {
      fields: [
        { field: 'hostname', input: TextInput },
        { field: 'username', disabled: true, required: false },
        { field: 'password', input: PasswordInput, hint: 'accounts:updateSecret.hint' },
        { field: 'private_key', input: KeyFileInput },
      ],
    },
  ],
};

const updateSecret: Action<AccountRow> = {
  id: 'updateSecret',
  title: 'accounts:updateSecret',
  icon: <KeyResetRegular />,
  keys: 'e',
  target: 'one',
  blocked: notInRoot,
  done: 'accounts:updateSecret.done',
  async run({ send, dialogs, row, t }) {
    let isChanged = false;
    const submit = async (values: FormValues<WritableOf<'accounts'>>): Promise<void> => {
      isChanged = Object.keys(values).length > 0;
      if (isChanged) await send(resourceApi('accounts').patch, { id: row.id, body: values });
    };
    return (
      (await dialogs.open<boolean>((close) => (
        <FormDialog
          title={t('accounts:updateSecret')}
          mode="edit"
          source={source}
          definition={secretForm}
          record={row}
          onSubmit={submit}
          onClose={close}
        />
      ))) === true && isChanged
    );
  },
};

const test = taskAction<AccountRow>({
  id: 'test',
  title: 'accounts:test',
  icon: <PlugConnectedRegular />,
  target: 'one',
  start: ({ send, row }) =>
    send(operationApi('verifyAccount'), { parameters: { id: row.id }, body: { action: 'test' } }),
});

export const accountList: ListDefinition<AccountRow> = {
  id: 'accounts',
  columns: [{ field: 'hostname', cell: linkTo({ resource: 'assets', id: 'asset' }) }, 'ip', 'username', 'version'],
  more: [{ field: 'connectivity', cell: Connectivity }, 'systemuser', 'date_created', 'date_updated'],
  locked: ['username'],
  hiddenFilters: ['asset', 'systemuser'],
  pageParameters: ['node', 'asset'],
  actions: [
    viewSecret('accountSecret', ['hostname', 'username', masked('password'), masked('private_key')]),
    test,
    updateSecret,
    secretHistory('accountHistory'),
    removeOne,
    exportRows,
  ],
  empty: 'accounts:empty',
};
