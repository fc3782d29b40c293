import { type DateTime, IANAZone } from 'luxon';
import { parseWireTime } from '@contract/datetime';
import { barEdges, type Histogram } from '@contract/histogram';
import { countByPeriod } from '../../engine/counts';
import { forbidden, invalidField, notFound } from '../../engine/errors';
import { Later } from '../../engine/later';
import { defineOperation, type Domain } from '../../engine/route';
import { auditor } from '../../engine/rules';

/** A list's rows counted over time. It shows nothing that the list itself would not. */
const histogram = defineOperation('histogram', {
  rule: auditor,
  run(context) {
    const { resource = '', zone = context.request.zone, date_from: from, date_to: to } = context.request.query;
    const model = context.services.models.get(resource);
    const rule = model?.rules?.list ?? model?.rules?.read;
    if (!model?.dateField || !rule) throw notFound(context.t);
    if (!rule.allows(context)) throw forbidden(context.t('error.forbidden'));
    if (!IANAZone.isValidZone(zone))
      throw invalidField('zone', context.t('invalid.choice', { choices: 'UTC, Asia/Shanghai, Europe/Berlin, …' }));
    const read = (key: string, given: string | undefined): DateTime => {
      const time = parseWireTime(given ?? '', context.request.zone)?.setZone(zone);
      if (!time) throw invalidField(key, context.t('invalid.datetime'));
      return time;
    };
    const [start, end] = [read('date_from', from), read('date_to', to)];
    if (end < start) return { edges: [], counts: [] };
    const edges = barEdges(start, end);
    return new Later(async (): Promise<Histogram> => ({
      edges,
      counts: await countByPeriod(model, context, edges, ['resource', 'zone']),
    }));
  },
});

export const explorerDomain: Domain = { models: [], routes: [histogram], capabilities: () => ['logExplorer'] };
