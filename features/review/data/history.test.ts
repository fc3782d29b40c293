import { findingsOf } from '@contract/access/findings';
import { organisationsOf } from '@server/domains/audits/facts';
import { userValues } from '@server/engine/records/operationLog';
import { addAccess } from '@testing/access';
import { server, startStore } from '@testing/console';
import { usageFromCore } from './fromCore';
import { EVENT_KINDS, readTimeline } from './timeline';

const HOUR = 60 * 60 * 1000;
const hoursAgo = (hours: number) => Date.now() - hours * HOUR;
const add = (table: string, values: object) => server.asSystem((context) => context.records(table).insert(values));

let ann, bob, send;
beforeAll(async () => {
  ({ send } = await startStore());
  ({ ann, bob } = await addAccess());
  for (const user of [ann, bob]) {
    const where = { ...userValues(user), asset: 'web', asset_id: 'web', system_user: 'deploy' };
    const organisations = server.asSystem((context) => organisationsOf(context, user.id));
    add('loginLogs', { ...where, organisations, ip: '192.0.2.1', status: true, datetime: hoursAgo(9) });
    const { id: session } = add('sessions', { ...where, date_start: hoursAgo(8), is_finished: true });
    for (const hours of [7, 5, 3])
      add('commands', { ...where, session, input: `echo ${hours}`, timestamp: hoursAgo(hours) });
    add('ftpLogs', { ...where, operate: 'Upload', filename: '/tmp/x', date_start: hoursAgo(6) });
    add('operationLogs', {
      ...where,
      action: 'update',
      resource_type: 'assets',
      resource: 'web',
      datetime: hoursAgo(4),
    });
    const batch = add('batchCommandLogs', { user: user.id, command: 'id', date_start: hoursAgo(2) });
    add('batchCommandHosts', { commandexecution: batch.id, asset: 'db' });
  }
});

async function timeline(user, hasIds: boolean, limit = 50) {
  const period = { date_from: new Date(hoursAgo(24)).toISOString() };
  const { events, hasMore } = await readTimeline(send, { user, hasIds, kinds: EVENT_KINDS, limit, period });
  const past = events.filter(({ time }) => time < hoursAgo(1));
  const done = events.filter(({ kind }) => kind === 'account');
  return {
    past: past.map(({ kind }) => kind).join(' '),
    done: done.map(({ row }) => `${row.action} ${row.resource}`).sort(),
    hasMore,
  };
}

const WHOLE = 'batch command change command transfer command session login';

test.each([true, false])('with ids %s, a timeline merges one person’s logs, newest first', async (hasIds) => {
  expect(await timeline(ann, hasIds)).toMatchObject({
    past: WHOLE,
    done: expect.arrayContaining(['create ann1(ann1)']),
    hasMore: false,
  });
});

test('it stops where one log has more, so that it never has a gap', async () => {
  add('commands', { ...userValues(bob), timestamp: hoursAgo(4.5) });
  expect(await timeline(bob, true, 3)).toMatchObject({ past: 'batch command change command command', hasMore: true });
});

test('it is whole after a rename and a deactivation, and has what others did to the account', async () => {
  const renamed = await server.admin.patch(`/users/users/${ann.id}/`, { name: 'Annette', username: 'annette' });
  await server.admin.in('root').patch(`/users/users/${ann.id}/`, { is_active: false });
  expect(await timeline(renamed, true)).toEqual({
    past: WHOLE,
    done: [
      'create ann1(ann1)',
      'create ann1(ann1) – Default (User)',
      'create team1',
      'update Annette(annette)',
      'update Annette(annette)',
    ],
    hasMore: false,
  });
});

test('on a core, use is a session that succeeded or still lasts, or a batch command that ran', async () => {
  const other = { user_id: 'cy', is_finished: true };
  add('sessions', { ...other, asset_id: 'old', date_start: hoursAgo(91 * 24) });
  add('sessions', { ...other, asset_id: 'failed', date_start: hoursAgo(1), is_success: false });
  add('sessions', { ...other, asset_id: 'live', date_start: hoursAgo(91 * 24), is_finished: false });
  const refused = add('batchCommandLogs', { user: 'cy', result: { error: 'A filter forbids it.' } });
  add('batchCommandHosts', { commandexecution: refused.id, asset: 'refused' });
  const { pairs } = await usageFromCore(send);
  expect(pairs.map(({ user, target }) => `${user} ${target}`).sort()).toEqual(
    [`${ann.id} web`, `${ann.id} db`, `${bob.id} web`, `${bob.id} db`, 'cy live'].sort(),
  );
});

test('on a core, nothing is called unused unless sessions are known to go back 90 days', async () => {
  server.asSystem((context) => context.records('sessions').erase({ user_id: 'cy' }));
  const snapshot = await server.admin.get('/gatehouse/review/estate/');
  const aged = {
    ...snapshot,
    grants: snapshot.grants.map((grant) => ({ ...grant, starts: 0, created: 0 })),
    people: snapshot.people.map((person) => ({ ...person, joined: 0 })),
  };
  const unused = async (keptDays: number) => {
    await server.admin.patch('/settings/setting/?category=clean', { TERMINAL_SESSION_KEEP_DURATION: keptDays });
    return findingsOf(aged, await usageFromCore(send)).unused.map(({ person }) => person.username);
  };
  expect([await unused(200), await unused(30)]).toEqual([['bob1'], []]);
});
