export { accessEndColumn, systemUsersColumn, useGrantedTree } from './grantedAssets';
