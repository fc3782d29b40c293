import { DateTime } from 'luxon';
import { createTestServer, newAsset, newUser, type TestServer } from '@testing/server';
import { DAY } from '../../engine/fields/common';

let server: TestServer;
beforeEach(async () => (server = await createTestServer()));
afterEach(() => server.close());

const insert = (table: string, values: object, organisation?: string) =>
  server.asSystem((context) => (organisation ? context.within(organisation) : context).records(table).insert(values));

test('the dashboard counts by the caller’s days, within the organisation', async () => {
  const zone = 'Asia/Shanghai';
  const admin = server.admin.with({ 'x-tz': zone });
  // At noon, so that the day cannot change during the test.
  const today = DateTime.now().setZone(zone).startOf('day');
  server.advanceClock(today.toMillis() + DAY / 2 - Date.now());
  const other = await admin.post('/orgs/orgs/', { name: 'Other' });
  const alice = await admin.post('/users/users/', newUser('alice'));
  const [web] = await admin.post('/assets/assets/', [newAsset('web'), newAsset('off', { is_active: false })]);
  const session = (offset: number, extra = {}, organisation?: string) =>
    insert(
      'sessions',
      {
        user: 'alice',
        user_id: alice.id,
        asset: 'web',
        asset_id: web.id,
        is_finished: true,
        date_start: today.toMillis() + offset,
        ...extra,
      },
      organisation,
    );
  session(0, { is_finished: false, user: 'alice renamed' });
  session(-1);
  session(-DAY, { user: 'gone', user_id: 'deleted', asset: 'gone', asset_id: 'deleted' });
  session(-6 * DAY - 1);
  session(0, {}, other.id);

  expect(await admin.get('/index/?all=1')).toMatchObject({
    total_count_users: 2,
    total_count_assets: 2,
    total_count_online_users: 1,
    total_count_online_sessions: 1,
    dates_metrics_date: [6, 5, 4, 3, 2, 1, 0].map((days) => today.minus({ days }).toFormat('MM-dd')),
    dates_metrics_total_count_login: [0, 0, 0, 0, 0, 2, 1],
    dates_metrics_total_count_active_users: [0, 0, 0, 0, 0, 2, 1],
    dates_total_count_active_assets: 1,
    dates_total_count_inactive_assets: 0,
    dates_total_count_disabled_assets: 1,
    dates_login_times_top10_users: [
      { user: 'alice renamed', total: 2 },
      { user: 'gone', total: 1 },
    ],
    dates_login_record_top10_sessions: [{ timesince: '12 hours' }, {}, { timesince: '1 day' }],
  });
  expect(await admin.get('/index/?dates_total_count_login_times=1&monthly=0')).toEqual({
    dates_total_count_login_times: 4,
  });
  expect(await admin.in('root').get('/index/?dates_total_count_login_times=1')).toEqual({
    dates_total_count_login_times: 4,
  });
  await admin.delete(`/orgs/orgs/${other.id}/`);
});

test('commands are found by part, by user and by time, and the tree counts the same rows', async () => {
  const { admin } = server;
  insert('commands', {
    user: 'Alice',
    username: 'alice',
    input: 'echo 100%',
    timestamp: Date.parse('2080-01-01T23:59:59.500Z'),
  });
  insert('commands', {
    user: 'alice2',
    input: 'echo 1000',
    risk_level: 5,
    timestamp: Date.parse('2080-01-02T00:00:00Z'),
  });
  const [{ id }] = await admin.get('/terminal/command-storages/tree/?real=1');
  for (const query of ['input=00%25', 'user=alice', 'risk_level=0', 'date_to=2080-01-01T23:59:59.999Z']) {
    expect(await admin.get(`/terminal/commands/?command_storage_id=${id}&${query}`)).toMatchObject([
      { input: 'echo 100%', timestamp: 3471379199 },
    ]);
    expect((await admin.get(`/terminal/command-storages/tree/?real=1&${query}`))[0].name).toBe('default(server)(1)');
  }
});

test('an outside storage keeps its keys to itself, and is never put to use', async () => {
  const { admin } = server;
  const base = '/terminal/replay-storages/';
  const meta = { BUCKET: 'b', SECRET_KEY: 'storage-secret', ENDPOINT: 'https://s3.example.test' };
  const refused = await admin.send('POST', base, {
    name: 'x',
    type: 'swift',
    meta: { ...meta, ENDPOINT: 'https://s3.example.test/' },
  });
  expect(Object.keys(refused.body.meta).sort()).toEqual(['ENDPOINT', 'REGION']);
  const { id } = await admin.post(base, { name: 'bucket', type: 's3', meta });
  await admin.put(`${base}${id}/`, { name: 'bucket', meta: { BUCKET: 'c', SECRET_KEY: '' } });
  const stored = server.asSystem((context) => context.records('replayStorages').get(id)) as any;
  expect([stored.meta.BUCKET, JSON.parse(stored.keys.reveal()).SECRET_KEY]).toEqual(['c', 'storage-secret']);
  expect(JSON.stringify([await admin.get(base), await admin.get('/audits/operate-logs/')])).not.toContain(
    'storage-secret',
  );

  const [terminal] = await admin.get('/terminal/terminals/');
  const uses = [
    admin.send('PATCH', `${base}${id}/`, { is_default: true }),
    admin.send('GET', `${base}${id}/test-connective/`),
    admin.send('PATCH', `/terminal/terminals/${terminal.id}/`, { replay_storage: id }),
  ];
  expect((await Promise.all(uses)).map(({ status }) => status)).toEqual([501, 501, 501]);
  const [none] = await admin.get(`${base}?name=null`);
  await admin.patch(`${base}${none.id}/`, { is_default: true });
  expect(await admin.get(`${base}?is_default=true`)).toMatchObject([{ name: 'null' }]);
});

test('each log is kept for as long as its own setting says', async () => {
  await server.admin.patch('/settings/setting/?category=clean', {
    LOGIN_LOG_KEEP_DAYS: 10,
    OPERATE_LOG_KEEP_DAYS: 20,
    FTP_LOG_KEEP_DAYS: 30,
  });
  insert('ftpLogs', {});
  const kept = [];
  for (const days of [9, 2, 10, 10]) {
    server.advanceClock(days * DAY);
    await server.tick();
    kept.push(
      server.asSystem(
        (context) =>
          ['loginLogs', 'operationLogs', 'ftpLogs'].filter((log) => context.unscoped().records(log).count() > 0).length,
      ),
    );
  }
  expect(kept).toEqual([3, 2, 1, 0]);
});
