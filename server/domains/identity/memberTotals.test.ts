import { seeded } from '@testing/random';
import { createTestServer } from '@testing/server';
import { buildDerivedTables } from '../../engine/indexes/derivedTables';
import { MODELS } from '..';

test('the count of users is the length of their list, as roles and people come and go', async () => {
  const server = await createTestServer();
  const { admin } = server;
  const { below, pick } = seeded(6);
  const organisations = (await admin.post('/orgs/orgs/', [{ name: 'East' }, { name: 'West' }])).map(({ id }) => id);
  const counts = new Set();
  for (let round = 0; round < 120; round += 1) {
    server.asSystem((context) => {
      const [users, members] = ['users', 'organisationMembers'].map((name) => context.unscoped().records(name));
      const username = pick(['ann', 'bob', 'cy']);
      const user = users.first({ username }) ?? users.insert({ username, email: `${username}@example.test` });
      const membership = { org: pick(organisations), user: user.id, role: pick(['User', 'Auditor', 'Admin']) };
      if (below(10) === 0) users.erase({ id: user.id });
      else if (members.first(membership)) members.erase(membership);
      else members.insert(membership);
    });
    if (round === 80) for (const models of [new Map(), MODELS]) buildDerivedTables(server.services.database, models);
    const { count, results } = await admin.in(pick(organisations)).get('/users/users/?limit=50');
    expect(count).toBe(results.length);
    counts.add(count);
  }
  expect(counts.size).toBe(4);
});
