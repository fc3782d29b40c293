import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { createTestServer, newAsset, newSystemUser } from '@testing/server';
import { asSystem } from '../../../engine/work/system';
import { createServices } from '../../../installation';
import { Database } from '../../../storage/database';
import { openDataFolder } from '../../../storage/dataFolder';
import { sql } from '../../../storage/sql';
import { LINKS_A_JOB, pushWhatIsDue } from './autoPush';

test('an upgrade pushes nothing until the system user is edited', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-'));
  const file = join(folder, 'gatehouse.sqlite');
  writeFileSync(file, gunzipSync(readFileSync(join(__dirname, '../../../../testing/formats/1.sqlite.gz'))));
  const old = new Database(file);
  old.run(sql`update system_users set auto_push = 1 where name = 'deploy'`);
  old.close();

  const services = createServices(openDataFolder(folder, '00'.repeat(32)), { dialOnly: ['127.0.0.0/8'] });
  const jobsAfterAMinute = async () => {
    asSystem(services, pushWhatIsDue);
    await services.background.settled();
    return asSystem(services, (context) => context.unscoped().records('queuedJobs').count());
  };
  expect(await jobsAfterAMinute()).toBe(0);
  asSystem(services, (context) => {
    const records = context.records('systemUsers');
    records.update(records.first({ name: 'deploy' }), { shell: '/bin/sh' });
  });
  expect([await jobsAfterAMinute(), await jobsAfterAMinute()]).toEqual([1, 1]);
  await services.background.stop();
  services.database.close();
});

test('more links than one job takes are pushed in one job after another, each once', async () => {
  const server = await createTestServer();
  const { admin } = server;
  const [pushed, adminUser] = await admin.post('/assets/system-users/', [
    newSystemUser('deploy', { auto_push: true }),
    newSystemUser('root', { type: 'admin' }),
  ]);
  // The test server dials loopback alone, so these fail without a connection.
  const assets = Array.from({ length: LINKS_A_JOB + 2 }, (_, index) =>
    newAsset(`host-${index}`, { admin_user: adminUser.id }),
  );
  await admin.post('/assets/assets/', assets);
  const [root] = await admin.get('/assets/nodes/');
  await admin.post('/perms/asset-permissions/', { name: 'all', nodes: [root.id], system_users: [pushed.id] });
  await Promise.all([server.tick(), server.tick()]);
  const runs = await admin.get('/ops/adhoc-executions/');
  expect(runs.map(({ hosts_amount }) => hosts_amount).sort()).toEqual([LINKS_A_JOB, 2]);
  expect((await admin.get('/assets/accounts/?push_state=failed&limit=1')).count).toBe(LINKS_A_JOB + 2);
  await server.close();
});
