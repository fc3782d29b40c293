import { ALL_APPLICATION_TYPES } from '@contract/assets/applications';
import type { ApplicationPermissionRow } from '@contract/endpoints/permissions';
import { BRANCH_PARAMETER, createByType } from '@features/applications/public';
import type { ActionContext } from '@kit/actions/action';
import { cloneWith, remove, updateWith } from '@kit/actions/standard';
import type { ListDefinition } from '@kit/list/definition';
import { exportRows, importRows } from '@kit/transfer/actions';
import { countLinkTo, markWhenTrue } from '@kit/values/basicFormatters';
import { grantFilters, namedCountLinkTo } from '../grantParts';

const ofItsType = ({ row }: ActionContext<ApplicationPermissionRow>): Record<string, string> => ({
  category: row.category,
  type: row.type,
});

export const editingActions = [updateWith(ofItsType), cloneWith(ofItsType)];

export const applicationPermissionList: ListDefinition<ApplicationPermissionRow> = {
  id: 'applicationPermissions',
  columns: [
    'name',
    'category',
    { field: 'users_amount', cell: namedCountLinkTo('ApplicationPermissionUser') },
    { field: 'user_groups_amount', cell: countLinkTo('ApplicationPermissionUser') },
    ...(['applications_amount', 'system_users_amount'] as const).map((field) => ({
      field,
      cell: countLinkTo('ApplicationsPermission'),
    })),
    'is_valid',
  ],
  more: [
    'type',
    'date_expired',
    { field: 'from_ticket', cell: markWhenTrue('good') },
    'created_by',
    'date_created',
    'comment',
    'org_name',
  ],
  filters: [...grantFilters, { key: 'app_name', title: 'permissions:filter.application' }],
  pageParameters: [BRANCH_PARAMETER],
  actions: [...createByType(ALL_APPLICATION_TYPES), ...editingActions, remove, importRows, exportRows],
};
