export { ApiKeysDialog } from './accessKeys/ApiKeysDialog';
export { connect } from './connect';
