export { download, terminate } from './sessions/actions';
