import { DeferredReply } from '../../engine/requests/deferredReply';
import { defineOperation, type Domain, Reply } from '../../engine/requests/route';
import { meterOf } from './meter';
import { createMetricsToken, metricsTokens, scraper } from './tokens';

const metrics = defineOperation('metrics', {
  rule: scraper,
  // Requests are counted there, and a scrape is answered however busy the other threads are.
  thread: 'main',
  gives: 'text/plain',
  run(context) {
    const registry = meterOf(context.services).read(context);
    return new DeferredReply(
      async () => new Reply(200, await registry.metrics(), { contentType: registry.contentType }),
    );
  },
});

export const monitoringDomain: Domain = {
  models: [metricsTokens],
  routes: [metrics, createMetricsToken],
  capabilities: () => ['metrics'],
};
