import { startWebhookReceiver } from '@testing/receivers';
import { createTestServer } from '@testing/server';
import { keepFor } from '@testing/trail';
import { DAY } from '../../engine/fields/common';
import { raiseAlert } from '../common/alerts';

test('cleaning takes what a destination has had, and the rest only once it has had that too', async () => {
  const [server, receiver] = await Promise.all([createTestServer(), startWebhookReceiver()]);
  const stored = (table: string, field: string) =>
    server.asSystem((context) =>
      context
        .records(table)
        .all()
        .map((row) => row[field]),
    );
  const addSession = (asset: string, is_finished: boolean) =>
    server.asSystem((context) => {
      const session = context.records('sessions').insert({ asset, is_finished });
      context.records('commands').insert({ session: session.id, input: `on ${asset}` });
      return session;
    });
  keepFor(server.services, { TERMINAL_SESSION_KEEP_DURATION: 2, OPERATE_LOG_KEEP_DAYS: 2 });
  const webhook = { name: 'SIEM', type: 'webhook', url: receiver.url, secret: 'a-secret-of-some-length' };
  await server.admin.post('/gatehouse/destinations/', webhook);
  await server.admin.post('/gatehouse/destinations/', { ...webhook, name: 'Chat', type: 'slack', is_active: false });
  addSession('delivered', true);
  const long = addSession('ended meanwhile', false);
  await server.tick();
  await server.tick();

  receiver.answer = () => ({ status: 503 });
  addSession('unsent', true);
  server.asSystem((context) => context.records('sessions').set(long, { is_finished: true }));
  server.asSystem((context) => raiseAlert(context, 'BackupAlert', () => ({ subject: 'Unsent alert' })));
  await server.admin.post('/users/groups/', { name: 'Unsent group' });
  server.advanceClock(40 * DAY);
  await server.tick();
  expect(stored('sessions', 'asset').sort()).toEqual(['ended meanwhile', 'unsent']);
  expect(stored('operationLogs', 'resource')).toEqual(['Unsent group']);

  receiver.answer = () => ({});
  const earlier = receiver.requests.length;
  for (let round = 0; round < 3; round += 1) {
    server.advanceClock(60_000);
    await server.tick();
  }
  const late = JSON.stringify(receiver.requests.slice(earlier).map(({ body }) => body));
  for (const text of ['on unsent', 'ended meanwhile', 'Unsent alert', 'Unsent group']) expect(late).toContain(text);
  expect([stored('sessions', 'asset'), stored('commands', 'input'), stored('operationLogs', 'resource')]).toEqual([
    [],
    [],
    [],
  ]);
  await server.close().then(receiver.stop);
});
