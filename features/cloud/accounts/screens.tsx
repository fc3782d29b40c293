import { PlugConnectedRegular } from '@fluentui/react-icons/svg/plug-connected';
import type { ReactNode } from 'react';
import { CLOUD_PROVIDERS } from '@contract/assets/cloud';
import type { CloudAccountRow } from '@contract/endpoints/cloud';
import type { Action } from '@kit/actions/action';
import { create, createWith, removeOne, updateWith } from '@kit/actions/standard';
import { overview, quickActions } from '@kit/detail/overview';
import type { Column, ListDefinition } from '@kit/list/definition';
import { defineScreens } from '@kit/screens';
import { useText } from '@kit/text/useText';
import { exportRows } from '@kit/transfer/actions';
import { Status } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { operationApi } from '@store/operationApi';
import { AccountForm } from './form';

function Validity({ row: { validity: value } }: FormatterProps<CloudAccountRow>): ReactNode {
  const t = useText();
  if (typeof value !== 'boolean') return <Status tone="unknown">{t('cloud:untested')}</Status>;
  return <Status tone={value ? 'good' : 'bad'}>{t(value ? 'cloud:valid' : 'cloud:invalid')}</Status>;
}

const validity: Column<CloudAccountRow> = { field: 'validity', cell: Validity };

const test: Action<CloudAccountRow> = {
  id: 'test',
  title: 'cloud:test',
  icon: <PlugConnectedRegular />,
  target: 'one',
  done: 'cloud:tested',
  failed: 'cloud:testFailed',
  run: ({ send, row }) => send(operationApi('testCloudAccount'), { parameters: { id: row.id } }),
};

const actions: Action<CloudAccountRow>[] = [
  // For the key and for the empty list's button, which cannot ask which provider is meant.
  { ...create, title: 'cloud:create.any', menu: 'action.create' },
  ...CLOUD_PROVIDERS.map((provider): Action<CloudAccountRow> => ({
    ...createWith(() => ({ provider })),
    id: `create.${provider}`,
    title: `cloud:create.${provider}`,
    menu: 'action.create',
    keys: undefined,
  })),
  updateWith(({ row }) => ({ provider: row.provider })),
  test,
  removeOne,
  exportRows,
];

export const accountList: ListDefinition<CloudAccountRow> = {
  id: 'cloudAccounts',
  columns: ['name', 'provider', validity, 'date_created', 'comment'],
  more: ['created_by', 'org_name'],
  empty: 'cloud:noAccounts',
  actions,
};

export default defineScreens('cloudAccounts', {
  list: accountList,
  form: AccountForm,
  detail: {
    tabs: [
      overview(
        'AccountDetail',
        ['id', 'name', 'provider', validity, 'date_created', 'created_by', 'comment'],
        [quickActions([test])],
      ),
    ],
  },
  actions,
});
