import { logOf } from '@testing/jobs';
import { createTestServer, newAsset, type TestServer } from '@testing/server';
import { sql } from '../../storage/sql';
import { MOST_TARGETS } from './queue/targets';

const PLANS = '/xpack/change-auth-plan';

let server: TestServer;
let root: string;

beforeEach(async () => {
  server = await createTestServer();
  [root] = (await server.admin.post('/assets/assets/', newAsset('host-0'))).nodes;
});

afterEach(() => server.close());

/** They have no admin user, so work on them fails without dialling. */
function addHosts(count: number) {
  server.asSystem((system) => {
    const context = system.within(system.unscoped().records('nodes').get(root).org_id);
    const { id, platform, ip, protocols } = context.records('assets').first({ hostname: 'host-0' });
    const numbered = sql`with recursive numbers (number) as (select ${sql.lit(count)} union all select number - 1 from numbers where number > 1)
      select number, 'host-' || number as hostname, sort_key('host-' || number) as hostname_key from numbers`;
    context.records('assets').insertEach(['hostname', 'hostname_key'], numbered, { platform, ip, protocols });
    const added = sql`select rowid as number, id as asset from assets where id != ${id}`;
    context.records('nodeAssets').insertEach(['asset'], added, { node: root });
  });
}

async function addPlan(): Promise<string> {
  const plan = { name: 'all', username: 'deploy', nodes: [root], is_password: true, is_periodic: false };
  const rules = { password_strategy: 'random_all', password_rules: { length: 20 } };
  return (await server.admin.post(`${PLANS}/plan/`, { ...plan, ...rules })).id;
}

test('a plan that reads its hosts in parts tries each once, in order', async () => {
  addHosts(599);
  const { id } = await server.admin.post(`${PLANS}/plan-execution/`, { plan: await addPlan() });
  const tried = (await logOf(server.admin, id)).match(/host-\d+(?= ·)/g);
  expect(tried).toEqual(Array.from({ length: 600 }, (_, number) => `host-${number}`));
  const run = await server.admin.get(`${PLANS}/plan-execution/${id}/`);
  expect(run.result_summary).toEqual({ succeed: 0, failed: 600, total: 600 });
});

test('a job or a plan with too many hosts is refused with the limit, and nothing starts', async () => {
  addHosts(MOST_TARGETS);
  const requests = {
    [`/assets/nodes/${root}/tasks/`]: { action: 'test' },
    [`${PLANS}/plan-execution/`]: { plan: await addPlan() },
  };
  for (const [path, body] of Object.entries(requests)) {
    const answer = await server.admin.send('POST', path, body);
    expect([answer.status, answer.body.detail]).toEqual([413, expect.stringMatching(/100,?001 .* 100,?000\./)]);
  }
  expect(await server.admin.get('/gatehouse/jobs/')).toEqual([]);
}, 180_000);
