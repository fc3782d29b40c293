import { seeded } from '@testing/random';
import { createTestServer } from '@testing/server';
import { buildDerivedTables, HOUR, MINUTE } from '../../engine/indexes/derivedTables';
import { countByPeriod, isQuickToCount } from '../../engine/queries/counts';
import { asSystem } from '../../engine/work/system';
import { sql } from '../../storage/sql';
import { MODELS } from '..';

test('the tally counts what the rows count, for any organisation, range and filter', async () => {
  const server = await createTestServer();
  const { admin } = server;
  const { below, pick } = seeded(4);
  // Most of the times lie on an hour or a minute, or right beside one.
  const someTime = () =>
    Date.UTC(2030, 0, 1) +
    below(12) * HOUR +
    pick([0, 0, 1, 59, below(60)]) * MINUTE +
    (below(3) ? below(3) - 1 : below(MINUTE));
  const organisations = (await admin.post('/orgs/orgs/', [{ name: 'East' }, { name: 'West' }])).map(({ id }) => id);
  const model = MODELS.get('loginLogs');

  function changeSomething(context) {
    const logs = context.unscoped().records('loginLogs');
    for (let count = 0; count < 8; count += 1) {
      // A name that holds another organisation's id must not let that one in.
      const seenBy = organisations.filter(() => below(2)).map((id) => [id, `"${pick(organisations)}":`]);
      const entry = { status: below(3) > 0, datetime: someTime(), type: 'W', ip: '192.0.2.1' };
      logs.insert({ ...entry, organisations: Object.fromEntries(seenBy) });
    }
    if (below(12) === 0) logs.erase(sql`datetime < ${someTime()} and rowid % 3 = 0`);
  }

  let nonEmpty = 0;
  for (let round = 0; round < 150; round += 1) {
    server.asSystem(changeSomething);
    if (round === 100) for (const models of [new Map(), MODELS]) buildDerivedTables(server.services.database, models);
    const [from, to] = [someTime(), someTime()].sort();
    const status = pick(['', 'true', 'false']);
    const search = pick(['', '', '', '192.0']);
    const query = { date_from: new Date(from).toISOString(), date_to: new Date(to).toISOString(), status, search };
    const organisation = pick([...organisations, '00000000-0000-0000-0000-000000000000']);
    const context = asSystem(server.services, (made) => made.within(organisation), { query });
    const times = context
      .records('loginLogs')
      .all()
      .filter((entry) => entry.datetime >= from && entry.datetime <= to && [String(entry.status), ''].includes(status))
      .map((entry) => entry.datetime);
    if (times.length > 0) nonEmpty += 1;
    const page = await admin.in(organisation).get(`/audits/login-logs/?limit=1&${new URLSearchParams(query)}`);
    expect([isQuickToCount(model, context), page.count]).toEqual([!search, times.length]);
    const edges = Array.from({ length: 6 }, someTime).sort();
    expect(countByPeriod(model, context, edges)).toEqual(
      edges.slice(1).map((end, index) => times.filter((time) => time >= edges[index] && time < end).length),
    );
  }
  expect(nonEmpty).toBeGreaterThan(100);
});
