import { KeyResetRegular } from '@fluentui/react-icons/svg/key-reset';
import type { ApplicationAccountRow } from '@contract/endpoints/applications';
import { BRANCH_PARAMETER, screensOfApplication } from '@features/applications/public';
import { type Action, notInRoot } from '@kit/actions/action';
import { leadsTo } from '@kit/actions/standard';
import type { Column, ListDefinition } from '@kit/list/definition';
import { exportRows } from '@kit/transfer/actions';
import { linkTo } from '@kit/values/basicFormatters';
import { secretHistory } from '../secretHistory';
import { masked, viewSecret } from '../viewSecret';

export const applicationColumn: Column<ApplicationAccountRow> = {
  field: 'app_display',
  cell: linkTo({ resource: screensOfApplication, id: 'app' }),
};

/** The API has no call that changes an application account's own secret. */
const updateSecret: Action<ApplicationAccountRow> = {
  id: 'updateSecret',
  title: 'accounts:updateOnSystemUser',
  icon: <KeyResetRegular />,
  keys: 'e',
  target: 'one',
  blocked: notInRoot,
  ...leadsTo(({ catalogue, row }) => catalogue.link('systemUsers', 'update', { id: row.systemuser })),
};

export const applicationAccountList: ListDefinition<ApplicationAccountRow> = {
  id: 'applicationAccounts',
  columns: [
    applicationColumn,
    'username',
    'category',
    'type',
    { field: 'systemuser', cell: linkTo({ resource: 'systemUsers', id: 'systemuser' }) },
  ],
  hiddenFilters: ['app', 'systemuser'],
  pageParameters: [BRANCH_PARAMETER],
  actions: [
    viewSecret('applicationAccountSecret', ['app_display', 'username', masked('password')]),
    updateSecret,
    secretHistory('applicationAccountHistory'),
    exportRows,
  ],
  empty: 'accounts:applicationsEmpty',
};
