import type { FastifyInstance, FastifyRequest, FastifyServerOptions } from 'fastify';

/** The route's pattern stands in for the address, whose query and parts may hold a token or a search. */
const describeRequest = ({ method, routeOptions, ip }: FastifyRequest): Record<string, string | undefined> => ({
  method,
  route: routeOptions.url,
  address: ip,
});

/** One JSON object a line, on standard error. */
export const LOGGER: FastifyServerOptions['logger'] = {
  level: 'warn',
  stream: process.stderr,
  base: undefined,
  formatters: { level: (level) => ({ level }) },
  timestamp: () => `,"time":"${new Date().toISOString()}"`,
  serializers: {
    req: describeRequest,
    // Libraries hang their options and requests on errors, credentials and all, so only these parts are taken.
    err: (error) => {
      const { name = 'Error', message = '', code, stack = '' } = Object(error) as Partial<typeof error>;
      return { type: name, message, code, stack };
    },
  },
};

export function logRequests(server: FastifyInstance): void {
  // The rest stays at `warn`, below which the libraries log whole addresses.
  const log = server.log.child({}, { level: 'info' });
  server.addHook('onResponse', async (incoming, { statusCode: status, elapsedTime }) =>
    log.info({ reqId: incoming.id, req: incoming, status, milliseconds: Math.round(elapsedTime) }, 'request'),
  );
}
