import type { ActionContext } from '../../actions/action';
import type { Complete } from '../actions';

export function openImport(_context: ActionContext, _complete?: Complete): never {
  throw new Error('Import is not built yet.');
}
