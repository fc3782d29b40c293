export { accessEndColumn, systemUsersColumn, useGrantedTree } from './grantedAssets';
export { actionsField } from './assetPermissions/ActionTree';
