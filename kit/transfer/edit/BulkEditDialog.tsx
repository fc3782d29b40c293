import type { ActionContext } from '../../actions/action';
import type { FormField } from '../../form/definition';

export function openBulkEdit(_context: ActionContext, _fields: readonly (string | FormField)[]): never {
  throw new Error('Bulk edit is not built yet.');
}
