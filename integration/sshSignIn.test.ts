import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateKeyPair } from '@server/adapters/sshKeys';
import { storeSettings } from '@server/domains/settings/values';
import { startDirectory } from '@testing/directoryServer';
import { type OpenSsh, startOpenSsh } from '@testing/openSsh';
import { createTestServer, eventually, newAsset, newSystemUser, PASSWORD, type TestServer } from '@testing/server';
import { addKeyHolder, loggedSignIns } from '@testing/sshClient';
import { type Listener, startListener } from '@testing/sshListener';

jest.setTimeout(90_000);

const AWKWARD = [
  'Web 02',
  '*',
  '-oProxyCommand=x',
  '数据库',
  'a"b#c%h',
  '10.1',
  'gatehouse',
  'x@y',
  'Web-02',
  '!web-01',
];

let host: OpenSsh, server: TestServer, listener: Listener;
let group: string, puttyKey: string;
let assets: { id: string; hostname: string }[];
let count = 0;

beforeAll(async () => {
  [host, server] = [await startOpenSsh(), await createTestServer()];
  listener = await startListener(server, { reviewInterval: 100 });
  const { admin } = server;
  host.addUser('deploy', 'host-secret-1');
  host.addUser('other', 'host-secret-1');
  const names = ['web-01', ...AWKWARD];
  assets = await admin.post(
    '/assets/assets/',
    names.map((name) => newAsset(name, host.asset)),
  );
  await admin.post('/assets/assets/', newAsset('secret', host.asset));
  const logins = await admin.post('/assets/system-users/', [
    newSystemUser('deploy', { priority: 1 }),
    newSystemUser('other'),
  ]);
  group = (await admin.post('/users/groups/', { name: 'team' })).id;
  await admin.post('/perms/asset-permissions/', {
    name: 'team',
    user_groups: [group],
    assets: assets.map(({ id }) => id),
    system_users: logins.map(({ id }) => id),
  });
  puttyKey = join(listener.folder, 'key.ppk');
  execFileSync('puttygen', [listener.keyFile, '-o', puttyKey], {
    env: { PATH: process.env.PATH, HOME: listener.folder },
  });
});
afterAll(async () => {
  listener?.stop();
  await server?.close();
  await host?.stop();
});

const person = (username = `user${(count += 1)}`) =>
  addKeyHolder(
    server,
    username,
    { groups: [group], email: `${username.replace('@', '.')}@example.test` },
    listener.key,
  );
const set = (settings: object) => server.asSystem((context) => storeSettings(context, settings));
const plinkFlags = (...more: string[]) => [
  '-ssh',
  '-noagent',
  '-no-antispoof',
  '-hostkey',
  listener.fingerprint,
  ...more,
];
const toListener = (login: string) => ['-P', String(listener.port), '-l', login, '127.0.0.1'];

/** Each runs `whoami` as `user`, with their key or else with a password. */
const FORMS = {
  'ssh with the target in the name': (user: string, target = 'deploy@web-01', password?: string) =>
    listener.ssh([...(password ? ['-o', 'PubkeyAuthentication=no'] : []), `${user}@${target}@gatehouse`, 'whoami'], {
      password,
    }),
  'ssh -J': (user: string, target = 'deploy@web-01', password?: string) => {
    // The jump's own client takes no flag from the command line.
    const config = join(listener.folder, 'jump');
    writeFileSync(config, `${password ? 'PubkeyAuthentication no' : 'BatchMode yes'}\nInclude ${listener.config}\n`);
    return listener.run('ssh', ['-F', config, '-J', `${user}@gatehouse:${listener.port}`, target, 'whoami'], {
      password,
    });
  },
  'plink with the target in the name': (user: string, target = 'deploy@web-01', password?: string) =>
    listener.run('plink', [
      ...plinkFlags('-batch', ...(password ? ['-pw', password] : ['-i', puttyKey])),
      ...toListener(`${user}@${target}`),
      'whoami',
    ]),
};

async function addRule({ id }: { id: string }, action: string) {
  const reviewers = action === 'confirm' ? [(await server.admin.get('/users/profile/')).id] : [];
  const rules = {
    ip_group: ['*'],
    time_period: [0, 1, 2, 3, 4, 5, 6].map((day) => ({ id: day, value: '00:00~00:00' })),
  };
  await server.admin.post('/acls/login-acls/', { name: id, user: id, action, reviewers, rules });
}

async function decide(decision: string) {
  await eventually(async () => {
    const [{ id }] = await server.admin.get('/tickets/tickets/?status=open');
    await server.admin.put(`/tickets/tickets/${id}/${decision}/`, {});
  });
}

const refused = (words: RegExp) => ({ code: expect.any(Number), stdout: '', stderr: expect.stringMatching(words) });

describe.each(Object.entries(FORMS))('%s', (form, whoami) => {
  test('a key or the password reaches the host, with one sign-in each', async () => {
    const { username, logged } = await person(`ann${(count += 1)}@corp.test`);
    expect(await whoami(username)).toMatchObject({ code: 0, stdout: 'deploy\n' });
    expect(await whoami(username, `other@${assets[1].id}`, PASSWORD)).toMatchObject({ code: 0, stdout: 'other\n' });
    expect(logged()).toEqual(['PublicKey ok', 'Password ok']);
  });

  test('a target that is ambiguous or not granted is refused in words', async () => {
    const { username } = await person();
    expect(await whoami(username, 'deploy@127.0.0.1')).toEqual(refused(/more than one[^]* deploy@web-01 /));
    expect(await whoami(username, 'root@web-01')).toEqual(refused(/no account root[^]* other@web-01 /));
    expect(await whoami(username, 'deploy@secret')).toEqual(refused(/no access to this asset/));
  });

  test('each refusal at sign-in comes in words', async () => {
    const obstacles: [(user: Awaited<ReturnType<typeof person>>) => unknown, RegExp][] = [
      [(user) => user.change({ is_active: false }), /is deactivated/],
      [(user) => user.change({ date_expired: 1 }), /has expired/],
      [(user) => user.change({ need_update_password: true }), /has to be changed/],
      [(user) => user.change({ mfa_level: 2 }), /needs MFA/],
      [(user) => user.enrol(), /needs the code|Cannot answer interactive prompts/],
      [(user) => addRule(user, 'reject'), /login rule does not let you/],
      [() => set({ SECURITY_LOGIN_IP_BLACK_LIST: ['127.0.0.1'] }), /this address is not allowed/],
      [() => set({ TERMINAL_PASSWORD_AUTH: false, TERMINAL_PUBLIC_KEY_AUTH: false }), /switched off/],
    ];
    for (const [prepare, words] of obstacles) {
      const user = await person();
      await prepare(user);
      const result = await whoami(user.username);
      set({ SECURITY_LOGIN_IP_BLACK_LIST: [], TERMINAL_PASSWORD_AUTH: true, TERMINAL_PUBLIC_KEY_AUTH: true });
      expect(result).toEqual(refused(words));
    }
  });

  test('wrong passwords end in a lockout', async () => {
    const { username } = await person();
    set({ SECURITY_LOGIN_LIMIT_COUNT: 3 });
    for (let tries = 0; tries < 3; tries += 1) expect((await whoami(username, undefined, 'wrong')).stdout).toBe('');
    expect(await whoami(username, undefined, PASSWORD)).toEqual(refused(/Too many failed attempts/));
  });

  test('a held sign-in names its reviewer, and follows their decision', async () => {
    const user = await person();
    await addRule(user, 'confirm');
    const [approved] = await Promise.all([whoami(user.username), decide('approve')]);
    expect(approved.stdout).toBe('deploy\n');
    // Plink shows banners only where it is given no command.
    if (form.startsWith('ssh')) expect(approved.stderr).toMatch(/Waiting for Administrator/);
    const [rejected] = await Promise.all([whoami(user.username), decide('reject')]);
    expect(rejected).toEqual(refused(/A reviewer rejected/));
  });
});

test('plink goes through a jump too', async () => {
  const { username } = await person();
  const jump = ['plink', ...plinkFlags('-batch', '-i', puttyKey), ...toListener(username), '-nc', '%host:%port'].join(
    ' ',
  );
  const result = await listener.run('plink', [...plinkFlags('-batch', '-proxycmd', jump), 'deploy@web-01', 'whoami']);
  expect(result).toMatchObject({ code: 0, stdout: 'deploy\n' });
});

test.each([
  ['ssh', (user: string) => listener.beginSsh(['-tt', `${user}@gatehouse`])],
  [
    'plink',
    (user: string) => listener.begin('plink', [...plinkFlags('-batch', '-t', '-i', puttyKey), ...toListener(user)]),
  ],
])('%s picks a host and an account from the list', async (_, begin) => {
  const { type, output, done } = begin((await person()).username);
  await eventually(() => expect(output.stdout).toContain('数据库'));
  expect(output.stdout).not.toContain('secret');
  type('web-01\roth\recho "I am $(whoami)"; exit 3\r');
  expect(await done).toMatchObject({ code: 3, stdout: expect.stringContaining('I am other') });
});

test('without a target there is no command and no tunnel, and a jump never shows the host itself', async () => {
  const { username } = await person();
  const login = `${username}@gatehouse`;
  expect(await listener.ssh([login, 'whoami'])).toEqual(refused(/Name a host/));
  expect(await listener.ssh(['-W', `127.0.0.1:${listener.port}`, login])).toEqual(refused(/only to the SSH port/));
  const tunnel = listener.beginSsh(['-W', `127.0.0.1:${host.port}`, login]);
  await eventually(() => expect(tunnel.output.stdout).toBe('SSH-2.0-Gatehouse\r\n'));
  tunnel.child.kill();
});

test('after one code, scripts with that key need no other', async () => {
  const user = await person();
  const code = user.enrol();
  const login = `${user.username}@deploy@web-01@gatehouse`;
  expect(await listener.ssh([login, 'whoami'], { code: '' })).toEqual(refused(/No MFA code was given/));
  expect(await listener.ssh([login, 'whoami'], { code: code() })).toMatchObject({ stdout: 'deploy\n' });
  for (const whoami of Object.values(FORMS)) expect(await whoami(user.username)).toMatchObject({ stdout: 'deploy\n' });
  // Plink asks only on a terminal, which `script` gives it.
  const flags = [...plinkFlags('-pw', PASSWORD), ...toListener(`${user.username}@deploy@web-01`), 'whoami'];
  const plink = listener.begin('script', ['-qec', `plink ${flags.join(' ')}`, '/dev/null']);
  await eventually(() => expect(plink.output.stdout).toContain('MFA code:'));
  plink.type(`${code()}\n`);
  await eventually(() => expect(plink.output.stdout).toMatch(/^deploy\r?$/m));
  plink.child.stdin.end();
});

test.each(['ed25519', 'rsa'])(
  "an %s key of OpenSSH's making signs in, and shows OpenSSH's fingerprint",
  async (type) => {
    const { username, api, key } = await person();
    const file = join(listener.folder, type);
    execFileSync('ssh-keygen', ['-q', '-b', '2048', '-t', type, '-N', '', '-f', file]);
    await api.delete(`/gatehouse/public-keys/${key.id}/`);
    const { fingerprint } = await api.post('/gatehouse/public-keys/', {
      public_key: readFileSync(`${file}.pub`, 'utf8'),
    });
    expect(String(execFileSync('ssh-keygen', ['-lf', file]))).toContain(` ${fingerprint} `);
    const rest = ['-i', file, `${username}@deploy@web-01@gatehouse`, 'whoami'];
    expect(await listener.ssh(rest)).toMatchObject({ stdout: 'deploy\n' });
    expect(await listener.ssh(['-o', 'PubkeyAcceptedAlgorithms=ssh-rsa', ...rest])).toEqual(
      refused(/Permission denied/),
    );
  },
);

test('PuTTY reads every key that Gatehouse generates', () => {
  const file = join(listener.folder, 'generated');
  for (let tries = 0; tries < 16; tries += 1) {
    const pair = generateKeyPair('made');
    writeFileSync(file, pair.private);
    expect(String(execFileSync('puttygen', [file, '-L'])).trim()).toBe(pair.public);
  }
});

test("the directory's password signs in, and creates the user", async () => {
  const directory = await startDirectory([{ uid: 'ada' }]);
  try {
    await server.admin.patch('/settings/setting/?category=ldap', directory.settings);
    expect(await listener.ssh(['-tt', 'ada@gatehouse'], { password: 'directory-ada' })).toMatchObject({ code: 1 });
    expect(loggedSignIns(server, 'ada')).toEqual(['LDAP ok']);
  } finally {
    set({ AUTH_LDAP: false });
    await directory.stop();
  }
});

test('a session inside a jump ends, in words, when its key is deleted', async () => {
  const { username, api, key } = await person();
  const { output, done } = listener.beginSsh(['-J', `${username}@gatehouse`, 'deploy@web-01', 'echo up; cat']);
  await eventually(() => expect(output.stdout).toBe('up\n'));
  await api.delete(`/gatehouse/public-keys/${key.id}/`);
  expect(await done).toMatchObject({ code: 255, stderr: expect.stringMatching(/no longer valid/) });
  await eventually(async () => expect(await server.admin.get('/terminal/sessions/?is_finished=0')).toEqual([]));
});

test('the downloaded config reaches each host by a name of its own, with the host key pinned', async () => {
  const { api, id } = await person("o'brien");
  const text: string = await api.with({ host: '127.0.0.1' }).get('/gatehouse/ssh/config/');
  const config = join(listener.folder, 'included');
  const own = `Host *\n IdentityFile ${listener.keyFile}\n BatchMode yes\n UserKnownHostsFile /dev/null\n`;
  writeFileSync(config, `Include ${config}.conf\n${own}`);
  writeFileSync(`${config}.conf`, text);
  const aliases = [...text.matchAll(/^Host (\S+).*\n {2}HostName .*\n {2}User /gm)].map(([, alias]) => alias);
  expect(aliases).toEqual(expect.arrayContaining(['web-01', 'Web-02', '数据库', '10.1', 'x-y']));
  for (const alias of aliases)
    expect([alias, await listener.run('ssh', ['-F', config, alias, 'whoami'])]).toEqual([
      alias,
      { code: 0, stdout: 'deploy\n', stderr: '' },
    ]);
  const reached = (await server.admin.get(`/terminal/sessions/?user_id=${id}`)).map(({ asset_id }) => asset_id);
  expect(reached.sort()).toEqual(assets.map((asset) => asset.id).sort());
  expect((await listener.run('ssh', ['-F', config, 'other@web-01', 'whoami'])).stdout).toBe('other\n');
  writeFileSync(`${config}.conf`, text.replaceAll(listener.hostKey, listener.key.public));
  expect(await listener.run('ssh', ['-F', config, 'web-01', 'whoami'])).toEqual(
    refused(/Host key verification failed/),
  );
});
