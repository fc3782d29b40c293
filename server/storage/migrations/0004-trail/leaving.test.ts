import { createTestServer } from '@testing/server';
import { sql } from '../../sql';

const entry = (id: string, action: string, resource: string, record: string) => `
  INSERT INTO operation_logs (id, org_id, "user", username, user_id, org_name, action, resource_type, resource,
    resource_id, remote_addr, changes, datetime)
  SELECT '${id}', org_id, 'Ann', 'ann', '${id}', '', '${action}', 'accounts', '${resource}', ${record}, '', '{}', 5
  FROM accounts LIMIT 1;`;

test('the upgrade takes from the log who has seen which secret', async () => {
  const script = [
    entry('viewer', 'view', 'root@web', 'id'),
    entry('exporter', 'export', 'accounts.csv (3 rows, with secrets)', "''"),
    entry('reader', 'export', 'accounts.csv (3 rows)', "''"),
  ].join('');
  const server = await createTestServer({ upgraded: { format: 3, script } });
  const { database } = server.services;
  const [accounts] = database.column(
    sql`select count(*) from accounts where org_id = (select org_id from operation_logs where id = 'exporter')`,
  );
  expect(
    database.all(
      sql`select user, how, count(*) as total from secret_sightings where time = 5 group by user order by user`,
    ),
  ).toEqual([
    { user: 'exporter', how: 'exported', total: accounts },
    { user: 'viewer', how: 'viewed', total: 1 },
  ]);
  await server.close();
});
