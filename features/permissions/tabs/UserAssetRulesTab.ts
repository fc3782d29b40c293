import type { AssetPermissionRow } from '@contract/endpoints/permissions';
import { clone, removeOne, update } from '@kit/actions/standard';
import { listTab } from '@kit/detail/listTab';
import type { ListDefinition } from '@kit/list/definition';
import { assetPermissionList } from '../assetPermissions/list';

const definition: ListDefinition<AssetPermissionRow> = {
  ...assetPermissionList,
  id: 'userAssetPermissions',
  actions: [update, clone, { ...removeOne, warning: 'permissions:deletesWholeRule' }],
  empty: undefined,
};

export default listTab(({ id }) => ({
  source: { resource: 'assetPermissions' },
  subset: { resource: 'assetPermissions', parameters: { user_id: id } },
  definition,
}));
