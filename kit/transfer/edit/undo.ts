import type { ResourceName } from '@contract/endpoints';
import { announceChange } from '@store/refreshing';
import type { Tools } from '../../ui/useTools';
import { holds, type Patch, readAgain, sendPatches } from './patching';

/** Puts the old values back, except where somebody has changed them again since. */
async function takeBack(tools: Tools, resource: ResourceName, patches: readonly Patch[]): Promise<void> {
  const { dispatch, send, notify, t } = tools;
  const ids = patches.map(({ id }) => id);
  const current = await readAgain(send, resource, ids);
  const reversed = patches
    .filter(({ id, after }) => holds(current.get(id), after))
    .map(({ id, before, after }) => ({ id, before: after, after: before }));
  const failures: unknown[] = [];
  await sendPatches(send, resource, reversed, (_patch, error) => error && failures.push(error));
  announceChange(dispatch, resource);
  if (failures.length === 0 && reversed.length === patches.length) {
    notify({ intent: 'success', text: t('action.undone') });
    return;
  }
  await tools.loadTexts('transfer');
  const counts = { done: reversed.length - failures.length, total: patches.length };
  if (failures.length > 0) tools.reportFailure(failures[0], t('transfer:undo.partly', counts));
  else notify({ intent: 'warning', text: t('transfer:undo.changedSince', counts) });
}

/** For a notice's `undo`. */
export function undoing(tools: Tools, resource: ResourceName, patches: readonly Patch[]): () => void {
  return () =>
    void takeBack(tools, resource, patches).catch((error) => tools.reportFailure(error, tools.t('action.undoFailed')));
}
