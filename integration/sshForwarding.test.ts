import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { freePort } from '@testing/ports';
import { eventually } from '@testing/server';
import { type SshEstate, startSshEstate } from '@testing/sshEstate';

jest.setTimeout(120_000);

let estate: SshEstate, service: Server, port: number;
let connections = 0;

// The test host shares this machine's loopback. The service sends all back, and a dot once the input has ended.
beforeAll(async () => {
  estate = await startSshEstate();
  service = createServer({ allowHalfOpen: true }, (socket) => {
    connections += 1;
    socket.on('error', () => undefined).on('end', () => socket.end('.'));
    socket.pipe(socket, { end: false });
  });
  await once(service.listen(0, '127.0.0.1'), 'listening');
  ({ port } = service.address() as AddressInfo);
});
afterAll(async () => {
  service?.close();
  await estate?.stop();
});

/** Resolves once the client listens. */
async function listening(web, flag: string, rest = '') {
  const local = await freePort();
  const client = web.beginSsh(undefined, '-N', '-v', flag, `127.0.0.1:${local}${rest}`);
  await eventually(() => expect(client.output.stderr).toContain('Entering interactive session'));
  return { ...client, dial: () => connect({ host: '127.0.0.1', port: local, allowHalfOpen: true }) };
}

test('-L carries both ways past the end of the input, and is logged with its bytes', async () => {
  const web = await estate.addHost({ actions: ['connect'], allows_forwarding: true });
  const client = await listening(web, '-L', `:localhost:${port}`);
  const sent = randomBytes(9_000_000);
  expect((await buffer(client.dial().end(sent))).equals(Buffer.concat([sent, Buffer.from('.')]))).toBe(true);
  const session = await web.live('forward');
  await eventually(async () =>
    expect(await web.forwards()).toMatchObject([
      {
        destination: `localhost:${port}`,
        session_id: session.id,
        is_success: true,
        bytes_sent: 9_000_000,
        bytes_received: 9_000_001,
        date_end: expect.any(String),
      },
    ]),
  );

  const open = client.dial();
  open.write('abc');
  await once(open, 'data');
  await estate.terminate(session);
  await once(open.resume(), 'end');
  open.destroy();
  expect((await client.done).stderr).toContain('terminated this session');
  await eventually(async () => expect((await web.forwards())[1]).toMatchObject({ bytes_sent: 3, bytes_received: 3 }));
});

test('-D takes a burst, in one session', async () => {
  const web = await estate.addHost({ allows_forwarding: true });
  const client = await listening(web, '-D');
  const request = Buffer.of(4, 1, port >> 8, port & 255, 127, 0, 0, 1, 0);
  const exchange = async (index: number) => {
    const socket = client.dial();
    socket.write(request);
    await once(socket, 'readable');
    return String((await buffer(socket.end(`word ${index}`))).subarray(8));
  };
  const places = [...Array(100).keys()];
  expect(await Promise.all(places.map(exchange))).toEqual(places.map((index) => `word ${index}.`));
  await eventually(async () => expect((await web.forwards()).filter(({ date_end }) => date_end)).toHaveLength(100));
  expect(await web.sessions()).toHaveLength(1);
});

test('each refusal has its words and its entry', async () => {
  const before = connections;
  const refusal = async (web, destination: string) => {
    const { code, stdout, stderr } = await web.ssh(undefined, {}, '-W', destination);
    expect([code, stdout]).toEqual([255, '']);
    return stderr;
  };
  const plain = await estate.addHost({ actions: ['all'] });
  expect(await refusal(plain, `127.0.0.1:${port}`)).toContain('does not include port forwarding');
  expect(await plain.forwards()).toMatchObject([{ destination: `127.0.0.1:${port}`, is_success: false }]);

  const web = await estate.addHost({ allows_forwarding: true });
  for (const name of ['localhost', '127.0.0.1'])
    expect(await refusal(web, `${name}:${estate.host.port}`)).toContain('SSH port');
  for (const name of ['127.1', '2130706433', '0.0.0.0'])
    expect(await refusal(web, `${name}:${port}`)).toContain('host itself');
  expect(await refusal(web, `127.0.0.1:${await freePort()}`)).toContain('Connection refused');
  expect((await web.forwards()).map(({ is_success }) => is_success)).toEqual(Array(6).fill(false));
  expect(connections).toBe(before);
});

test('an SSH server on a port that the asset does not name gets no word through', async () => {
  const web = await estate.addHost({ allows_forwarding: true });
  expect((await web.ssh(undefined, {}, '-W', `127.0.0.1:${estate.listener.port}`)).stdout).toBe('');
  await eventually(async () => expect(await web.forwards()).toMatchObject([{ is_success: false, bytes_received: 0 }]));
});

test('a forward ends once the grant no longer includes it', async () => {
  const web = await estate.addHost({ allows_forwarding: true });
  const client = estate.listener.beginSsh(['-J', 'admin@gatehouse', '-W', `127.0.0.1:${port}`, `deploy@${web.name}`]);
  client.type('hello');
  await eventually(() => expect(client.output.stdout).toBe('hello'));
  await estate.admin.patch(web.grant, { allows_forwarding: false });
  await client.done;
  await eventually(async () => expect(await web.forwards()).toMatchObject([{ bytes_sent: 5, bytes_received: 5 }]));
});
