import { statSync } from 'node:fs';
import { ROWS_AT_ONCE } from '../../engine/requests/longAnswers';
import type { Context } from '../../engine/requests/context';
import { defineOperation } from '../../engine/requests/route';
import { auditor } from '../../engine/requests/rules';
import { sql } from '../../storage/sql';
import { recordingPath } from '../trail/recordings';
import { type Order, ORDER_FIELDS, readOrder } from './order';
import { countOf, logsOf, rowsOf } from './selection';

/** Rather too much than too little: by it the console decides whether the browser can hold the file. */
const PACKED = { bytesOfRow: 100, shareOfRecording: 1 / 3 };

function recordedBytes(context: Context, order: Order): number {
  const { database, folder } = context.services;
  let bytes = 0;
  for (const batch of database.batches(sql`select id ${rowsOf(context, 'sessions', order)}`, ROWS_AT_ONCE)) {
    for (const { id } of batch)
      bytes += statSync(recordingPath(folder, String(id)), { throwIfNoEntry: false })?.size ?? 0;
  }
  return bytes;
}

export const auditPackPlan = defineOperation('auditPackPlan', {
  rule: auditor,
  takes: { query: ORDER_FIELDS },
  run(context) {
    const order = readOrder(context);
    const rows = logsOf(context, order).reduce((sum, log) => sum + countOf(context, log, order), 0);
    const recorded = order.withRecordings ? recordedBytes(context, order) : 0;
    const bytes = Math.round(rows * PACKED.bytesOfRow + recorded * PACKED.shareOfRecording);
    return { sessions: countOf(context, 'sessions', order), rows, bytes };
  },
});
