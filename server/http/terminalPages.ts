import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { SERVER_PAGES } from '@contract/api/http';
import { contentSecurityPolicy, SECURITY_HEADERS } from './securityHeaders';

/** xterm writes its colours and sizes as inline styles, which no nonce can cover. Scripts stay as strict as elsewhere. */
const POLICY = contentSecurityPolicy().replace("style-src 'self'", "$& 'unsafe-inline'");

/**
 * Serves the console's page where a core has its web terminal and file manager. Like the console it holds no data:
 * it leads to the login page by itself, and each of its calls is checked.
 */
export function registerTerminalPages(server: FastifyInstance, consoleFolder: string): void {
  const paths = [SERVER_PAGES.webTerminal, SERVER_PAGES.fileManager, SERVER_PAGES.replay, SERVER_PAGES.monitor];
  for (const path of paths)
    server.get(path, async (_, outgoing) =>
      outgoing
        .headers({ ...SECURITY_HEADERS, 'content-security-policy': POLICY, 'cache-control': 'no-store' })
        .type('text/html; charset=utf-8')
        .send(await readFile(join(consoleFolder, 'index.html'))),
    );
}
