import { FOR_EVER } from '@contract/settings/cleaning';
import { createTestServer, newUser, type TestServer } from '@testing/server';
import { DAY } from '../../engine/fields/common';
import { sql } from '../../storage/sql';

const SETTINGS = '/settings/setting/?category=clean';

let server: TestServer;
beforeEach(async () => {
  server = await createTestServer();
  const datetime = Date.now() - 100 * DAY;
  server.asSystem((context) => context.records('loginLogs').insert({ username: 'old', datetime }));
});
afterEach(() => server.close());

const save = async (days: number) => (await server.signIn('admin')).patch(SETTINGS, { LOGIN_LOG_KEEP_DAYS: days });
const waiting = async () => (await server.signIn('admin')).get('/gatehouse/cleaning/waiting/');

async function isKeptAfter(days: number) {
  server.advanceClock(days * DAY);
  await server.tick();
  return server.asSystem((context) => context.unscoped().records('loginLogs').count({ username: 'old' })) === 1;
}

const told = (): any[] =>
  server.services.database.all(sql`select username, bodies from site_messages join users on users.id = owner
    where subjects like '%kept for less time%' order by username`);

test('a shorter period tells every admin and auditor, and takes effect after seven days', async () => {
  const elsewhere = server.admin.in((await server.admin.post('/orgs/orgs/', { name: 'Other' })).id);
  await elsewhere.post('/users/users/', newUser('auditor', { org_roles: ['Auditor'] }));
  await elsewhere.post('/users/users/', newUser('manager', { org_roles: ['Admin'] }));
  await server.admin.post('/users/users/', newUser('overseer', { role: 'Auditor' }));
  await server.admin.post('/users/users/', newUser('user'));
  expect(await save(30)).toMatchObject({ LOGIN_LOG_KEEP_DAYS: 30 });
  expect(await waiting()).toMatchObject([{ period: 'LOGIN_LOG_KEEP_DAYS', days: 30, days_in_force: 9999 }]);
  expect([await isKeptAfter(6.9), await isKeptAfter(0.2), await waiting()]).toEqual([true, false, []]);
  expect(told().map(({ username }) => username)).toEqual(['admin', 'auditor', 'manager', 'overseer']);
  expect(told()[0].bodies).toMatch(/Days to keep the login log.*for ever → 30 days.*Administrator/s);
});

test('shortening it further starts the wait anew, and going back ends it', async () => {
  await save(60);
  await isKeptAfter(5);
  await save(30);
  expect([await isKeptAfter(5), told().length]).toEqual([true, 2]);
  await save(FOR_EVER.LOGIN_LOG_KEEP_DAYS);
  expect([await waiting(), await isKeptAfter(30), told().length]).toEqual([[], true, 2]);
});

test('a period that is written into the database waits and is told as well', async () => {
  server.services.database.run(sql`insert into settings (id, name, json) values ('1', 'LOGIN_LOG_KEEP_DAYS', '1')`);
  expect(await isKeptAfter(0)).toBe(true);
  expect(told()[0].bodies).toContain('the database was edited');
  expect([await isKeptAfter(6), await isKeptAfter(2)]).toEqual([true, false]);
});

test('an earlier, shorter period does not come back by deleting the word of the longer one', async () => {
  await save(200);
  await isKeptAfter(8);
  await save(9999);
  server.services.database.runScript(`update settings set json = '200' where name = 'LOGIN_LOG_KEEP_DAYS';
    delete from trail_entries where id = (select max(id) from trail_entries where kind = 'periods')`);
  expect(await isKeptAfter(150)).toBe(true);
});
