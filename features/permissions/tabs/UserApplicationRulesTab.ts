import type { ApplicationPermissionRow } from '@contract/endpoints/permissions';
import { removeOne } from '@kit/actions/standard';
import { listTab } from '@kit/detail/listTab';
import type { ListDefinition } from '@kit/list/definition';
import { applicationPermissionList, editingActions } from '../applicationPermissions/list';

const resource = 'applicationPermissions';

const definition: ListDefinition<ApplicationPermissionRow> = {
  ...applicationPermissionList,
  id: 'userApplicationPermissions',
  actions: [...editingActions, { ...removeOne, warning: 'permissions:deletesWholeRule' }],
};

export default listTab(({ id }) => ({
  source: { resource },
  subset: { resource, parameters: { user_id: id } },
  definition,
}));
