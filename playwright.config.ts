import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  const found = process.env.CHROMIUM ?? onPath;
  if (!found) throw new Error('The browser tests need Chromium on PATH, or its path in CHROMIUM.');
  return found;
}

export default defineConfig({
  testDir: 'e2e',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 2,
  globalSetup: './e2e/support/prepareFolders.ts',
  // A test tagged `@core` has its equal in Jest, and is here to meet a live core.
  grepInvert: process.env.GATEHOUSE_CORE_URL ? /@embedded/ : /@core/,
  // The walk takes longest, so it starts first and the others share the second worker.
  projects: [
    { name: 'walk', testMatch: 'routes.spec.ts' },
    { name: 'rest', testIgnore: 'routes.spec.ts' },
  ],
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    locale: 'en-US',
    timezoneId: 'Europe/Berlin',
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      args: ['--disable-background-networking', '--disable-component-update', '--disable-quic', '--disable-sync'],
    },
  },
});
