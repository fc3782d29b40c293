import { createTestServer, newUser } from '@testing/server';
import { latestCheckpointIn } from './checkpoints';
import { appendEvent, eventsAfter, lastPosition } from './events';
import { fingerprintOf, isSignedBy, signingKeyOf } from './signing';

test('rows, their changes and notes are one stream, and what is rolled back is not in it', async () => {
  const { admin, asSystem, tick } = await createTestServer();
  await tick();
  const start = asSystem(lastPosition);
  await admin.post('/users/users/', newUser('ada'));
  const transfer = asSystem((context) => context.records('ftpLogs').insert({ filename: 'a', operate: 'Upload' }));
  const undone = (context) => {
    context.records('ftpLogs').insert({ filename: 'b', operate: 'Upload' });
    appendEvent(context, 'alert', { text: 'undone' });
    throw new Error('undone');
  };
  asSystem((context) => {
    expect(() => context.transaction(undone)).toThrow('undone');
    context.records('ftpLogs').set(transfer, { is_success: true });
    appendEvent(context, 'alert', { text: 'kept' });
  });
  const { events, position } = asSystem((context) => eventsAfter(context, start, 100));
  expect(events).toContainEqual(expect.objectContaining({ table: 'operationLogs', changed: undefined }));
  expect(events.slice(-3)).toMatchObject([
    { type: 'row', table: 'ftpLogs', id: transfer.id, changed: undefined, record: { filename: 'a' } },
    { type: 'row', table: 'ftpLogs', id: transfer.id, changed: ['is_success'] },
    { type: 'note', name: 'alert', data: { text: 'kept' }, position },
  ]);
  expect(events.map((event) => event.position)).toEqual(events.map((_, index) => start + index + 1));
});

test('a signed checkpoint follows each minute in which something happened', async () => {
  const { asSystem, tick, services } = await createTestServer();
  for (let minute = 0; minute < 3; minute += 1) await tick();
  const start = asSystem(lastPosition);
  await tick();
  expect(asSystem(lastPosition)).toBe(start);
  asSystem((context) => appendEvent(context, 'alert', {}));
  await tick();
  const event = asSystem((context) => eventsAfter(context, start + 1, 1)).events[0];
  const { publicKey, sign } = signingKeyOf(services.vault);
  expect(latestCheckpointIn(`other line\n<110>1 host gatehouse - ${JSON.stringify(event)}\n`)).toMatchObject({
    position: start + 1,
    key: publicKey,
  });
  expect(() => latestCheckpointIn(JSON.stringify({ ...event.data, position: start }))).toThrow('altered');
  expect(() => latestCheckpointIn('{}')).toThrow('no Gatehouse checkpoint');
  expect([isSignedBy(publicKey, 'a', sign('a')), isSignedBy(publicKey, 'b', sign('a'))]).toEqual([true, false]);
  expect(fingerprintOf(publicKey)).toMatch(/^SHA256:[\w+/]{43}$/);
});
