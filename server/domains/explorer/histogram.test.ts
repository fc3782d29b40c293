import { createTestServer, newUser } from '@testing/server';

const HOUR = 3_600_000;
const period = `date_from=${new Date(Date.now() - 48 * HOUR).toISOString()}&date_to=${new Date(Date.now() + HOUR).toISOString()}`;
const sum = ({ counts }) => counts.reduce((total, count) => total + count, 0);

test('the bars add up to the list, under each of its filters', async () => {
  const { admin, anonymous } = await createTestServer();
  await admin.post('/users/users/', newUser('alice'));
  for (const password of ['wrong-1', 'wrong-2'])
    await anonymous.send('POST', '/authentication/auth/', { username: 'alice', password });
  const totals = [];
  for (const filter of ['', 'username=alice', 'username__not=alice', 'status=True', 'search=nobody']) {
    const bars = await admin.get(`/gatehouse/histogram/?resource=loginLogs&zone=Asia/Kolkata&${period}&${filter}`);
    expect(sum(bars)).toBe((await admin.get(`/audits/login-logs/?${period}&${filter}`)).length);
    totals.push(sum(bars));
  }
  expect(totals).toEqual([3, 2, 1, 1, 0]);
});

test("it counts nothing of another organisation's", async () => {
  const { admin } = await createTestServer();
  const other = admin.in((await admin.post('/orgs/orgs/', { name: 'Other' })).id);
  await other.post('/users/groups/', [{ name: 'hidden-1' }, { name: 'hidden-2' }]);
  const count = async (caller) =>
    sum(await caller.get(`/gatehouse/histogram/?resource=operationLogs&search=hidden&${period}`));
  expect([await count(other), await count(admin)]).toEqual([2, 0]);
});

test('it refuses what is no log, a wrong period or zone, and an unknown filter', async () => {
  const { admin } = await createTestServer();
  const status = async (query) => (await admin.send('GET', `/gatehouse/histogram/?${query}`)).status;
  for (const resource of ['selections', 'labels', 'constructor'])
    expect(await status(`resource=${resource}&${period}`)).toBe(404);
  for (const query of ['', `${period}&zone=Mars`, `${period}&colour=red`, 'date_from=soon&date_to=2030-01-01'])
    expect(await status(`resource=loginLogs&${query}`)).toBe(400);
});
