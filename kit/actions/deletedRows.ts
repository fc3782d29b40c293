import { fullNameOf, keyOf } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import { announceChange } from '@store/refreshing';
import { resourceApi } from '@store/resourceApi';
import type { Tools } from '../ui/useTools';
import type { ActionSubject } from './action';

const MOST_NAMES = 8;

type Context = Tools & ActionSubject;

/** Those of the rows that the server no longer has. None, where it cannot tell. */
export async function findDeleted(context: Context, rows: readonly Row[]): Promise<Row[]> {
  const { send, listing, source } = context;
  const keyFor = (row: Row): string => keyOf(source.resource, row);
  const { resource, parameters } = listing?.everything ?? source;
  const found = await send(resourceApi(resource).existing, { parameters, ids: rows.map(keyFor) }).catch(() => null);
  const left = new Set(found?.map(keyFor));
  return found ? rows.filter((row) => !left.has(keyFor(row))) : [];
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
