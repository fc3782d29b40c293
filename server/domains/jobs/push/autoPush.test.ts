import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { asSystem } from '../../../engine/work/system';
import { createServices } from '../../../installation';
import { Database } from '../../../storage/database';
import { openDataFolder } from '../../../storage/dataFolder';
import { sql } from '../../../storage/sql';
import { pushWhatIsDue } from './autoPush';

test('an upgrade pushes nothing until the system user is edited', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-'));
  const file = join(folder, 'gatehouse.sqlite');
  writeFileSync(file, gunzipSync(readFileSync(join(__dirname, '../../../../testing/formats/1.sqlite.gz'))));
  const old = new Database(file);
  old.run(sql`update system_users set auto_push = 1 where name = 'deploy'`);
  old.close();

  const services = createServices(openDataFolder(folder, '00'.repeat(32)), { dialOnly: ['127.0.0.0/8'] });
  const jobsAfterAMinute = () =>
    asSystem(services, (context) => {
      pushWhatIsDue(context);
      return context.unscoped().records('queuedJobs').count();
    });
  expect(jobsAfterAMinute()).toBe(0);
  asSystem(services, (context) => {
    const records = context.records('systemUsers');
    records.update(records.first({ name: 'deploy' }), { shell: '/bin/sh' });
  });
  expect([jobsAfterAMinute(), jobsAfterAMinute()]).toEqual([1, 1]);
  await services.background.stop();
  services.database.close();
});
