import { readdirSync, rmSync } from 'node:fs';
import { planBackups } from '@testing/backups';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';
import { click, confirm, fill, find, palette, pointAt, press, rows, see, until } from '@testing/user';

test('without a folder the tab says how to set backups up', async () => {
  await openConsole('/settings?activeTab=Backups');
  await see('Not set up');
  await see(/--backup-to \/backups/);
});

test('a backup is made from the palette, and a failure shows with its cause', async () => {
  const { folder } = planBackups(server);
  await openConsole('/settings?activeTab=Backups');
  await see('No backup yet');
  await palette('Back up now');
  await see('The last backup succeeded');
  await see(readdirSync(folder)[0]);
  rmSync(folder, { recursive: true });
  await click('button', 'Back up now');
  await see(/failed: The folder does not exist\./);
});

test('a metrics token is shown once, works, and is deleted', async () => {
  await openConsole('/settings?activeTab=Monitoring');
  await click('button', 'Create a token');
  await fill({ name: 'prometheus' });
  await click('button', 'Save');
  await see(/gatehouse_metrics_/);
  const [token] = /gatehouse_metrics_[\w-]{43}/.exec((await find('dialog', /Copy the token now/)).textContent);
  const scrape = () => server.anonymous.with({ authorization: `Bearer ${token}` }).send('GET', '/prometheus/metrics/');
  expect((await scrape()).status).toBe(200);
  await press('{Escape}');
  await rows('prometheus');
  await pointAt('prometheus');
  await press('{Delete}');
  await confirm('prometheus');
  await until(async () => expect((await scrape()).status).toBe(401));
});
