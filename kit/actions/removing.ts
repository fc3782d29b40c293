import { keyOf } from '@contract/endpoints';
import { holdReadsOf } from '@store/refreshing';
import type { ActionContext } from './action';

/** For work that takes the rows away. A surface that moves on afterwards does not ask for them again on its way out. */
export async function removing(context: ActionContext, work: () => Promise<unknown>): Promise<void> {
  const { dispatch, source, row } = context;
  const resume = context.onRemoved && dispatch(holdReadsOf(keyOf(source.resource, row)));
  try {
    await work();
  } catch (error) {
    resume?.();
    throw error;
  }
  context.onRowsGone?.(context.rows);
  context.onRemoved?.();
}
