import type { OutputRow } from '@contract/endpoints/output';
import { formatWireTime } from '@contract/time/datetime';
import { datetime, text } from '../../engine/fields/scalars';
import type { Model } from '../../engine/models/model';
import { userLabel } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { outputBlocks } from './blocks';
import type { Hit } from './search';

/** Describes the rows in OPTIONS and in an export. No table holds them. */
export const outputModel: Model = {
  ...outputBlocks,
  name: 'output',
  integerId: false,
  fields: {
    line: text(),
    datetime: datetime({ order: true }),
    user: text({ filter: true }),
    asset: text({ filter: true }),
    system_user: text({ filter: true }),
    session: text({ filter: true }),
    user_id: text({ filter: true }),
    asset_id: text({ filter: true }),
  },
  derived: { seconds: { metadata: () => ({ type: 'float' }) }, org_id: {}, org_name: {} },
};

export function rowOf({ id, line, seconds, session, time }: Hit, { request }: Context): OutputRow {
  return {
    id,
    line,
    session: session.id,
    seconds,
    datetime: formatWireTime(time, request.zone),
    user: userLabel(session),
    user_id: session.user_id,
    asset: session.asset,
    asset_id: session.asset_id,
    system_user: session.system_user,
    org_id: session.org_id,
    org_name: session.org_name,
  };
}
