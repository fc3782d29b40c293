import { eventsIn, startSyslogReceiver } from '@testing/receivers';
import { createTestServer, eventually, type TestServer } from '@testing/server';
import { syslogMessages } from './syslogFormat';

const PATH = '/gatehouse/destinations/';

describe('the messages', () => {
  const event = (input: string) => ({
    id: '7-1',
    position: 7,
    time: '2030-01-02T03:04:05.006Z',
    type: 'commands',
    data: { input },
  });

  test('follow RFC 5424, and hold no control character', () => {
    const [message, ...more] = syslogMessages(event('a\nb\0\x1b\x7f\x85\u2028 中'));
    expect(message).toMatch(/^<110>1 2030-01-02T03:04:05.006Z [!-~]+ gatehouse - commands - \{"id":"7-1"/);
    expect(message).not.toMatch(/[\p{Cc}\u2028]/u);
    expect(more).toEqual([]);
  });

  test.each(['x', '"', '\\', '\n', '中', '😀', '\x85', 'a"😀\\\x01'])(
    'of a long event of %j fit, and join again',
    (unit) => {
      for (const times of [1200, 3700, 7390, 7400, 20_000]) {
        const long = event(unit.repeat(times));
        const messages = syslogMessages(long);
        expect(Math.max(...messages.map((message) => Buffer.byteLength(message)))).toBeLessThan(8000);
        expect(eventsIn(messages)).toEqual([long]);
      }
    },
  );
});

describe('the position stays where it is', () => {
  let server: TestServer;
  let receiver: Awaited<ReturnType<typeof startSyslogReceiver>>;
  beforeEach(async () => {
    [server, receiver] = await Promise.all([createTestServer(), startSyslogReceiver()]);
  });
  afterEach(() => server.close().then(receiver.stop));

  test.each<[string, (socket) => void]>([
    ['hangs up at once, as a proxy before a dead one does', (socket) => socket.resume().end()],
    ['reads the events and dies', (socket) => socket.once('data', () => socket.destroy())],
    ['quits with them unread', (socket) => socket.once('readable', () => socket.resetAndDestroy())],
    ['dies just as the connection ends', (socket) => socket.resume().prependListener('end', receiver.stopListening)],
  ])('when the receiver %s', async (name, misbehave) => {
    const { admin } = server;
    receiver.misbehave = misbehave;
    await admin.post(PATH, { name: 'Logs', type: 'syslog', host: '127.0.0.1', port: receiver.port, use_tls: false });
    await server.tick();
    expect(await admin.get(PATH)).toMatchObject([{ state: 'failing', date_delivered: null }]);

    receiver.misbehave = undefined;
    if (name.startsWith('dies')) await receiver.listen();
    server.advanceClock(60_000);
    await eventually(async () => expect((await admin.get(PATH))[0].date_delivered).not.toBeNull());
    expect(eventsIn(receiver.messages)[0]).toMatchObject({ data: { action: 'create', resource: 'Logs' } });
  });
});
