export { download, terminate } from './sessions/actions';
export { Ruling, wasRuledOn } from './commands/parts';
export { revealCommand } from './commands/reveal';
