export { AccessEnd, accessEndColumn, endsSoon, systemUsersColumn, useGrantedTree } from './grantedAssets';
export { actionsField } from './assetPermissions/ActionTree';
