import type { Browser, Page } from '@playwright/test';
import { type Api, connect, startGatehouse, temporaryFolder } from './gatehouse';
import { settled, signIn } from './test';

/** Runs a visit to a demo of its own, signed in with the printed password of a role. */
export async function inDemo(
  browser: Browser,
  { role = 'admin', edition = 'enterprise', language = 'en-US' },
  visit: (page: Page, api: Api) => Promise<void>,
) {
  const server = await startGatehouse(['--demo', '--data', temporaryFolder(), '--edition', edition]);
  const context = await browser.newContext({ locale: language, baseURL: server.url });
  try {
    const page = await context.newPage();
    await signIn(page, server.url, role, new RegExp(`^  .{20}${role} +(\\S+)$`, 'm').exec(server.output())[1]);
    await settled(page);
    await visit(page, await connect(server.url));
  } finally {
    await context.close();
    await server.stop();
  }
}
