import type { FastifyInstance } from 'fastify';
import { meterOf } from '../domains/monitoring/meter';
import type { Services } from '../engine/requests/context';

/** It comes from the route's pattern and never from the address, so there are few, and none holds anybody's text. */
function areaOf(pattern: string | undefined): string {
  const [first = 'unknown', version, part] = pattern?.split('/').filter(Boolean) ?? [];
  return first === 'api' && version === 'v1' && part ? part : first;
}

export function measureRequests(server: FastifyInstance, services: Services): void {
  const meter = meterOf(services);
  server.addHook('onResponse', async ({ method, routeOptions }, { statusCode, elapsedTime }) =>
    meter.noteRequest(areaOf(routeOptions.url), method, statusCode, elapsedTime / 1000),
  );
}
