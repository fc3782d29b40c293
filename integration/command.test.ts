import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { WebSocket, WebSocketServer } from 'ws';
import { connect, runCommand, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';

const NO_PASSWORD = { GATEHOUSE_ADMIN_PASSWORD: '' };

test('--version and --help answer without starting anything', async () => {
  expect(await runCommand(['--version'])).toEqual({ code: 0, output: expect.stringMatching(/^\d+\.\d+\.\d+\n$/) });
  expect((await runCommand(['--help'])).output).toContain('--dial-only');
});

test('the first start prints a random password once, and reset-password recovers the account while it serves', async () => {
  const data = temporaryFolder();
  const first = await startGatehouse(['--data', data], NO_PASSWORD);
  const password = /only once: (\S+)/.exec(first.output())[1];
  expect((await fetch(`${first.url}/api/v1/health/`)).status).toBe(200);
  await first.stop();

  const second = await startGatehouse(['--data', data], NO_PASSWORD);
  try {
    expect(second.output()).not.toContain('password');
    await connect(second.url, 'admin', password);
    const { output } = await runCommand(['reset-password', 'admin', '--data', data]);
    await connect(second.url, 'admin', /admin: (\S+)/.exec(output)[1]);
    await expect(connect(second.url, 'admin', password)).rejects.toThrow('password_failed');
  } finally {
    await second.stop();
  }
});

test('each mistake at the start gets one clear line', async () => {
  const real = temporaryFolder();
  const stopped = temporaryFolder();
  const file = join(temporaryFolder(), 'file');
  await (await startGatehouse(['--data', stopped])).stop();
  writeFileSync(file, '');
  const running = await startGatehouse(['--data', real]);
  const mistakes: [string[], RegExp, object?][] = [
    [['--port', running.port, '--data', temporaryFolder()], /the port is in use/],
    [['--port', '0', '--data', join(file, 'inside')], /data folder .*part of the path is a file/],
    [
      ['--port', '0', '--data', temporaryFolder()],
      /GATEHOUSE_ADMIN_PASSWORD.*at least 12/,
      { GATEHOUSE_ADMIN_PASSWORD: 'x' },
    ],
    [['--port', '0', '--data', real], /another Gatehouse is using it/],
    [['--port', '0', '--demo', '--data', stopped], /holds real data/],
    [['--port', '0', '--core', running.url, '--dial-only', '127.0.0.2'], /outside the addresses/],
    [['reset-password', 'nobody', '--data', real], /no user named nobody/],
    [['reset-password', 'admin', '--data', join(real, 'typo')], /holds no Gatehouse data/],
  ];
  try {
    for (const [flags, cause, environment] of mistakes) {
      expect(await runCommand(flags, environment)).toEqual({
        code: 1,
        output: expect.stringMatching(new RegExp(`^gatehouse: .*${cause.source}.*\n$`)),
      });
    }
    expect(existsSync(join(real, 'typo'))).toBe(false);
  } finally {
    await running.stop();
  }
});

test('the demo has three organisations and a few hundred hosts at documentation addresses', async () => {
  const demo = await startGatehouse(['--demo', '--data', temporaryFolder()]);
  try {
    const api = (await connect(demo.url)).within('root');
    const assets = await api.get('/assets/assets/');
    expect(await api.get('/orgs/orgs/')).toHaveLength(3);
    expect(assets.length).toBeGreaterThan(200);
    const others = assets.filter(({ ip }) => !/^(192\.0\.2|198\.51\.100|203\.0\.113)\./.test(ip));
    expect(others.map(({ hostname, ip }) => `${hostname} ${ip}`)).toEqual(
      [1, 2, 3].map((n) => `practice-${n} 127.0.0.1`),
    );
  } finally {
    await demo.stop();
  }
});

test('--core passes WebSockets and cookies on, keeps redirects at home, and says when the core is gone', async () => {
  const core = createServer((request, response) =>
    response
      .writeHead(302, {
        location: `http://${request.headers.host}/next/`,
        'x-seen': `${request.headers['x-forwarded-for']}`,
      })
      .end(),
  );
  const sockets = new WebSocketServer({ server: core }).on('connection', (socket, { url, headers }) =>
    socket.on('message', (message) =>
      socket.send(JSON.stringify([String(message), url, headers.cookie, headers.origin])),
    ),
  );
  await once(core.listen(0, '127.0.0.1'), 'listening');
  const coreUrl = `http://127.0.0.1:${(core.address() as any).port}`;
  const front = await startGatehouse(['--core', coreUrl]);
  try {
    const echo = async (origin: string) => {
      const socket = new WebSocket(`${front.url.replace('http', 'ws')}/ws/notifications/site-msg/?a=1`, {
        origin,
        headers: { cookie: 'sessionid=abc' },
      });
      await once(socket, 'open');
      socket.send('hello');
      const [answer] = await once(socket, 'message');
      socket.close();
      return JSON.parse(answer);
    };
    expect(await echo(front.url)).toEqual(['hello', '/ws/notifications/site-msg/?a=1', 'sessionid=abc', coreUrl]);
    expect((await echo('http://other.example.test'))[3]).toBe('http://other.example.test');

    const { headers } = await fetch(`${front.url}/core/auth/login/`, {
      redirect: 'manual',
      headers: { 'x-forwarded-for': '192.0.2.1' },
    });
    expect([headers.get('location'), headers.get('x-seen')]).toEqual(['/next/', '127.0.0.1']);

    sockets.close();
    core.close();
    core.closeAllConnections();
    const gone = await fetch(`${front.url}/api/v1/health/`);
    expect([gone.status, (await gone.json()).code]).toEqual([502, 'core_unreachable']);
  } finally {
    await front.stop();
  }
});
