import { unescape } from 'node:querystring';
import type { FastifyInstance } from 'fastify';
import { HEADERS } from '@contract/api/http';
import { CORE_CLOCK_PATH, measureZone } from '@contract/time/zones';

const SIGN_IN_PATHS = /\/(auth|authentication)\//;

async function presentZone(server: FastifyInstance): Promise<string | undefined> {
  const { headers } = await server.inject({ url: CORE_CLOCK_PATH });
  return measureZone(String(headers['content-disposition']), String(headers.date))?.name;
}

/**
 * A core reads the hours of login rules in the zone that a request names, or else in the one that some earlier request
 * named. So each request on the way to a sign-in names the core's own. Its present offset is enough for that.
 */
export function pinSignInZone(server: FastifyInstance, given: string | undefined): void {
  const header = HEADERS.zone.toLowerCase();
  server.addHook('onRequest', async ({ url, raw }) => {
    if (!SIGN_IN_PATHS.test(unescape(url))) return;
    const zone = given ?? (await presentZone(server));
    if (zone) raw.headers[header] = zone;
    else Reflect.deleteProperty(raw.headers, header);
  });
}
