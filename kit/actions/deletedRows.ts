import { fullNameOf, keyOf } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { announceChange, sender } from '@store/requests';
import { findRecords } from '@store/resourceRequests';
import type { Tools } from '../ui/useTools';
import type { ActionSubject } from './action';

const MOST_NAMES = 8;

type Context = Tools & ActionSubject;

/** Those of the rows that the server no longer has. None, where it cannot tell. */
export async function findDeleted(context: Context, rows: readonly Row[]): Promise<Row[]> {
  const { client, dispatch, listing, source } = context;
  const keyFor = (row: Row): string => keyOf(source.resource, row);
  const send = sender(dispatch, client.organisation);
  const found = await findRecords(send, listing?.everything ?? source, rows.map(keyFor)).catch(() => undefined);
  return found ? rows.filter((row) => !found.has(keyFor(row))) : [];
}

/** Names rows that an action left out, and has their list read again. */
export function reportDeleted(context: Context, rows: readonly Row[]): void {
  if (rows.length === 0) return;
  const { dispatch, notify, source, t } = context;
  const names = rows.slice(0, MOST_NAMES).map((row) => fullNameOf(source.resource, row));
  if (rows.length > MOST_NAMES) names.push(t('andMore', { count: rows.length - MOST_NAMES }));
  notify({ intent: 'warning', text: t('action.leftOut', { count: rows.length, names: names.join(', ') }) });
  announceChange(dispatch, source.resource);
}
