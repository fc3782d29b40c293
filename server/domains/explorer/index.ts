import { type DateTime, IANAZone } from 'luxon';
import { parseWireTime } from '@contract/time/datetime';
import { barEdges, type Histogram } from '@contract/api/histogram';
import { countByPeriod } from '../../engine/queries/counts';
import { forbidden, invalidField, notFound } from '../../engine/requests/errors';
import { defineOperation, type Domain } from '../../engine/requests/route';
import { auditor } from '../../engine/requests/rules';

/** A list's rows counted over time. It shows nothing that the list itself would not. */
const histogram = defineOperation('histogram', {
  rule: auditor,
  run(context): Histogram {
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
    const start = read('date_from', from);
    const end = read('date_to', to);
    if (end < start) return { edges: [], counts: [] };
    const edges = barEdges(start, end);
    return { edges, counts: countByPeriod(model, context, edges, ['resource', 'zone']) };
  },
});

export const explorerDomain: Domain = {
  models: [],
  routes: [histogram],
  capabilities: () => ['logExplorer', 'countLater'],
};
