import { server } from '@testing/console';
import { usageFromCore } from './fromCore';
import { EVENT_KINDS, readTimeline } from './timeline';

const HOUR = 60 * 60 * 1000;
const hoursAgo = (hours: number) => Date.now() - hours * HOUR;
const send = ({ url }) => server.admin.get(url);

beforeAll(async () => {
  await server.admin.post('/users/users/', {
    ...{ name: 'Ann', username: 'ann', email: 'ann@example.test' },
    ...{ password_strategy: 'custom', password: 'Test-password-1' },
  });
  server.asSystem((context) => {
    const add = (table: string, values: object) => context.records(table).insert(values);
    for (const [user, username] of [
      ['Ann(ann)', 'ann'],
      ['Ann(anna)', 'anna'],
    ]) {
      const where = { user, asset: 'web', system_user: 'deploy' };
      add('loginLogs', { username, ip: '192.0.2.1', status: true, datetime: hoursAgo(9) });
      const { id: session } = add('sessions', {
        ...where,
        user_id: username,
        asset_id: 'web',
        date_start: hoursAgo(8),
      });
      for (const hours of [7, 5, 3])
        add('commands', { ...where, session, input: `echo ${hours}`, timestamp: hoursAgo(hours) });
      add('ftpLogs', { ...where, operate: 'Upload', filename: '/tmp/x', date_start: hoursAgo(6) });
      add('operationLogs', { user, action: 'update', resource_type: 'assets', resource: 'web', datetime: hoursAgo(4) });
    }
    const other = { user: 'Bob(bob)', user_id: 'bob', asset: 'db', asset_id: 'db', system_user: 'deploy' };
    add('sessions', { ...other, date_start: hoursAgo(91 * 24) });
    add('sessions', { ...other, date_start: hoursAgo(1), is_success: false });
  });
});

async function timeline(limit: number) {
  const period = { from: new Date(hoursAgo(24)).toISOString(), to: new Date(hoursAgo(-1)).toISOString() };
  const { events, hasMore } = await readTimeline(send, {
    name: 'Ann',
    username: 'ann',
    kinds: EVENT_KINDS,
    limit,
    ...period,
  });
  return [events.map(({ kind }) => kind).join(' '), hasMore];
}

test("a timeline merges one person's logs, newest first", async () => {
  expect(await timeline(50)).toEqual(['password command change command transfer command session login', false]);
});

test('it stops where one log has more, so that it never has a gap', async () => {
  expect(await timeline(2)).toEqual(['password command change command', true]);
});

test('both servers count as use only sessions that succeeded in the last 90 days', async () => {
  for (const { pairs } of [await server.admin.get('/gatehouse/review/usage/'), await usageFromCore(send)])
    expect(pairs.map(({ user, target }) => `${user} ${target}`).sort()).toEqual(['ann web', 'anna web']);
});
