import { keyOf } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { sender } from '@store/requests';
import { findRecords } from '@store/resourceRequests';
import type { Action, ActionContext } from './action';

/** The rows that an action would not change. A row on screen may be stale, so each of them is read again. */
export async function findUnchanged(action: Action, context: ActionContext): Promise<Row[]> {
  const { client, dispatch, rows, source } = context;
  const isDone = (row: Row | undefined): boolean => row !== undefined && action.isAlreadyDone?.(row, context) === true;
  const keyFor = (row: Row): string => keyOf(source.resource, row);
  const seeming = rows.filter(isDone);
  const send = sender(dispatch, client.organisation);
  const stored = await findRecords(send, source, seeming.map(keyFor)).catch(() => undefined);
  return stored ? seeming.filter((row) => isDone(stored.get(keyFor(row)))) : seeming;
}
