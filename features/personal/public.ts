export { ApiKeysDialog } from './accessKeys/ApiKeysDialog';
