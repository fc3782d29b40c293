export { download, terminate } from './sessions/actions';
export { Ruling, wasRuledOn } from './commands/parts';
