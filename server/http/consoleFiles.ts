import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { CONSOLE_BASE } from '@contract/api/http';
import { contentSecurityPolicy, SECURITY_HEADERS } from './securityHeaders';

const NONCE_PLACEHOLDER = '__STYLE_NONCE__';
const ZONE_PLACEHOLDER = '__CORE_ZONE__';

/** Serves the built console. Files under `bundles/` have their hash in their name, so they are cached for a year. */
export async function registerConsole(server: FastifyInstance, folder: string, coreZone = ''): Promise<void> {
  await server.register(fastifyStatic, {
    root: join(folder, 'bundles'),
    prefix: `${CONSOLE_BASE}/bundles/`,
    preCompressed: true,
    index: false,
    maxAge: '1y',
    immutable: true,
  });
  server.addHook('onSend', async (incoming, outgoing) => {
    if (incoming.url.startsWith(`${CONSOLE_BASE}/`)) outgoing.headers({ ...SECURITY_HEADERS, vary: 'Accept-Encoding' });
  });

  const sendPage = async (_: FastifyRequest, outgoing: FastifyReply): Promise<FastifyReply> => {
    const nonce = randomBytes(16).toString('base64');
    const page = await readFile(join(folder, 'index.html'), 'utf8');
    return outgoing
      .headers({
        ...SECURITY_HEADERS,
        'content-security-policy': contentSecurityPolicy(nonce),
        'cache-control': 'no-store',
      })
      .type('text/html; charset=utf-8')
      .send(page.replace(NONCE_PLACEHOLDER, nonce).replace(ZONE_PLACEHOLDER, coreZone));
  };
  server.get(`${CONSOLE_BASE}/mark.svg`, (_, outgoing) =>
    outgoing.sendFile('mark.svg', folder, { maxAge: '1d', immutable: false }),
  );
  server.get(CONSOLE_BASE, sendPage);
  server.get(`${CONSOLE_BASE}/*`, sendPage);
  server.get('/', (_, outgoing) => outgoing.redirect(`${CONSOLE_BASE}/`));
}
