import { keyOf } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { resourceApi } from '@store/resourceApi';
import type { Action, ActionContext } from './action';

/** The rows that an action would not change. A row on screen may be stale, so each of them is read again. */
export async function findUnchanged(action: Action, context: ActionContext): Promise<Row[]> {
  const { send, rows, source } = context;
  const isDone = (row: Row | undefined): boolean => row !== undefined && action.isAlreadyDone?.(row, context) === true;
  const keyFor = (row: Row): string => keyOf(source.resource, row);
  const seeming = rows.filter(isDone);
  const { resource, parameters } = source;
  const stored = await send(resourceApi(resource).existing, { parameters, ids: seeming.map(keyFor) }).catch(() => null);
  const done = new Set(stored?.filter(isDone).map(keyFor));
  return stored ? seeming.filter((row) => done.has(keyFor(row))) : seeming;
}
