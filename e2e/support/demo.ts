import type { Browser, Page } from '@playwright/test';
import { type Api, connect } from './gatehouse';
import { startDemo } from './prepared';
import { settled, signIn } from './test';

/** Runs a visit to a demo of its own, signed in with the printed password of a role. */
export async function inDemo(
  browser: Browser,
  { role = 'admin', edition = 'enterprise', language = 'en-US' },
  visit: (page: Page, api: Api) => Promise<void>,
) {
  const server = await startDemo('--edition', edition);
  const context = await browser.newContext({ locale: language, baseURL: server.url });
  try {
    const page = await context.newPage();
    await signIn(page, server.url, role, server.passwordOf(role));
    await settled(page);
    await visit(page, await connect(server.url));
  } finally {
    await context.close();
    await server.stop();
  }
}
