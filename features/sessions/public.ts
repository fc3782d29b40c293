export { download, terminate } from './sessions/actions';
export { outcomeColumn } from './commands/parts';
