import { DateTime } from 'luxon';
import type { Context } from '../../engine/requests/context';
import { DeferredReply } from '../../engine/requests/deferredReply';
import { defineOperation, type Domain, download, type Reply } from '../../engine/requests/route';
import { auditor } from '../../engine/requests/rules';
import { startStream } from '../../engine/requests/startStream';
import { addExportEntry } from '../transfer/exportLog';
import { type Order, ORDER_FIELDS, readOrder } from './order';
import { auditPackPlan } from './plan';
import { auditPackProgress } from './progress';
import { packBytes } from './writePack';

const CONTENT_TYPE = 'application/gzip';

function logPack(context: Context, order: Order, file: string): Promise<void> {
  const filters = [
    `date_from=${new Date(order.from).toISOString()}`,
    `date_to=${new Date(order.to).toISOString()}`,
    ...order.people.map(({ name }) => `user=${name}`),
    ...order.hosts.map(({ name }) => `asset=${name}`),
    `recordings=${order.withRecordings}`,
  ];
  return addExportEntry(context, { table: 'trailEntries', summary: file, filters: filters.join(' ') });
}

async function sendPack(context: Context, order: Order): Promise<Reply> {
  const day = (time: number): string => DateTime.fromMillis(time, { zone: context.request.zone }).toISODate() ?? '';
  const folder = `audit-pack_${day(order.from)}_${day(order.to)}`;
  const file = `${folder}.tar.gz`;
  if (context.request.method === 'HEAD') return download(file, CONTENT_TYPE, '');
  const stream = await startStream(packBytes(context, order, folder), context, 1);
  // Nothing leaves before it is in the log.
  await logPack(context, order, file).catch((error: unknown) => {
    stream.destroy();
    throw error;
  });
  return download(file, CONTENT_TYPE, stream);
}

const auditPack = defineOperation('auditPack', {
  rule: auditor,
  takes: { query: ORDER_FIELDS },
  gives: CONTENT_TYPE,
  run(context) {
    const order = readOrder(context);
    return new DeferredReply(() => sendPack(context, order));
  },
});

export const auditPackDomain: Domain = {
  models: [],
  routes: [auditPack, auditPackPlan, auditPackProgress],
  capabilities: () => ['auditPack'],
};
