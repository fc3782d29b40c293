import { readFileSync, writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { FOR_EVER } from '@contract/settings/cleaning';
import { settingsOf } from '../../../domains/settings/values';
import { asSystem } from '../../../engine/work/system';
import { createServices } from '../../../installation';
import { Database } from '../../database';
import { migrate } from '../../migrate';
import { sql } from '../../sql';
import { Vault } from '../../vault';

test.each([1, 2])('of the periods that a form saved in format %i, those that somebody chose stay', async (format) => {
  const folder = await mkdtemp(join(tmpdir(), 'gatehouse-'));
  const file = join(folder, 'gatehouse.sqlite');
  writeFileSync(file, gunzipSync(readFileSync(join(__dirname, `../../../../testing/formats/${format}.sqlite.gz`))));
  const database = new Database(file);
  const saved = {
    LOGIN_LOG_KEEP_DAYS: 365,
    TASK_LOG_KEEP_DAYS: 90,
    OPERATE_LOG_KEEP_DAYS: 200,
    FTP_LOG_KEEP_DAYS: 200,
    CLOUD_SYNC_TASK_EXECUTION_KEEP_DAYS: 30,
    TERMINAL_SESSION_KEEP_DURATION: 200,
  };
  for (const [name, days] of Object.entries(saved))
    database.run(sql`insert into settings (id, name, json) values (${name}, ${name}, ${String(days)})`);
  const changes = JSON.stringify({ FTP_LOG_KEEP_DAYS: { old: '10', new: '200' } });
  database.run(sql`insert into operation_logs
    (id, org_id, user, action, resource_type, resource, resource_id, remote_addr, changes, datetime)
    select 'save', org_id, user, 'update', 'settings', 'clean', 'clean', '', ${changes}, datetime
    from operation_logs limit 1`);
  migrate(database);
  const services = createServices({ database, vault: new Vault(Buffer.alloc(32)), folder });
  expect(asSystem(services, settingsOf)).toMatchObject({
    ...FOR_EVER,
    LOGIN_LOG_KEEP_DAYS: 365,
    FTP_LOG_KEEP_DAYS: 200,
  });
  database.close();
  await rm(folder, { recursive: true });
});
