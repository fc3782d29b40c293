import type { ActionContext } from '../../actions/action';

export function openExport(_context: ActionContext): never {
  throw new Error('Export is not built yet.');
}
