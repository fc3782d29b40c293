import { sql } from 'kysely';
import { seeded } from '@testing/random';
import { createTestServer } from '@testing/server';
import { buildCompanions, HOUR, MINUTE } from '../../engine/companions';
import { countByPeriod, isQuickToCount } from '../../engine/counts';
import { asSystem } from '../../engine/system';
import { MODELS } from '..';

test('the tally counts what the rows count, for any organisation, range and filter, as people come and go', async () => {
  const server = await createTestServer();
  const { admin } = server;
  const { below, pick } = seeded(4);
  const names = ['ann', 'BOB', 'bob', 'cy', 'dee', 'nobody'];
  // Most of the times lie on an hour or a minute, or right beside one.
  const someTime = () =>
    Date.UTC(2030, 0, 1) +
    below(12) * HOUR +
    pick([0, 0, 1, 59, below(60)]) * MINUTE +
    (below(3) ? below(3) - 1 : below(MINUTE));
  const organisations = (await admin.post('/orgs/orgs/', [{ name: 'East' }, { name: 'West' }])).map(({ id }) => id);
  const model = MODELS.get('loginLogs');

  function changeSomething(context) {
    const [logs, users, members] = ['loginLogs', 'users', 'organisationMembers'].map((name) =>
      context.unscoped().records(name),
    );
    for (let count = 0; count < 8; count += 1)
      logs.insert({ username: pick(names), status: below(3) > 0, datetime: someTime(), type: 'W', ip: '192.0.2.1' });
    const username = pick(names.slice(0, -1));
    const [user, unused] = [users.first({ username }), names.find((name) => !users.first({ username: name }))];
    const membership = { org: pick(organisations), user: user?.id, role: pick(['User', 'Auditor']) };
    const roll = below(12);
    if (!user) users.insert({ username, email: `${someTime()}${username}@example.test` });
    else if (roll === 0) users.erase({ id: user.id });
    else if (roll === 1 && unused) users.set(user, { username: unused });
    else if (roll === 2) logs.erase(sql`datetime < ${someTime()} and rowid % 3 = 0`);
    else if (members.first(membership)) members.erase(membership);
    else members.insert(membership);
  }

  let nonEmpty = 0;
  for (let round = 0; round < 150; round += 1) {
    server.asSystem(changeSomething);
    if (round === 100) for (const models of [new Map(), MODELS]) buildCompanions(server.services.database, models);
    const [from, to] = [someTime(), someTime()].sort();
    const [status, search] = [pick(['', 'true', 'false']), pick(['', '', '', '192.0'])];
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
    expect(await countByPeriod(model, context, edges)).toEqual(
      edges.slice(1).map((end, index) => times.filter((time) => time >= edges[index] && time < end).length),
    );
  }
  expect(nonEmpty).toBeGreaterThan(100);
});
