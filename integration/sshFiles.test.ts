import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from 'ssh2';
import { eventually } from '@testing/server';
import { type SshEstate, startSshEstate } from '@testing/sshEstate';

jest.setTimeout(120_000);

const HOME = '/home/deploy';
const BIG = randomBytes(5_000_000);

let estate: SshEstate, here: string;
beforeAll(async () => (estate = await startSshEstate()));
afterAll(() => estate?.stop());
beforeEach(() => {
  here = mkdtempSync(join(estate.listener.folder, 'files-'));
  mkdirSync(join(here, 'site/deep'), { recursive: true });
  writeFileSync(join(here, 'site/big.bin'), BIG);
  writeFileSync(join(here, 'site/deep/名 字.txt'), 'text');
  writeFileSync(join(here, 'site/empty'), '');
  estate.host.run(
    `rm -rf ${HOME}/*; echo secret >/tmp/outside; chmod 666 /tmp/outside; su deploy -c 'echo hello >~/there'`,
  );
});

const onHost = (script: string) => estate.host.run(script);
const scp = (...args: string[]) => estate.listener.run('scp', [...estate.listener.options, ...args]);
const rsync = (...args: string[]) => estate.listener.run('rsync', ['-e', `ssh -F ${estate.listener.config}`, ...args]);
const sftp = (web, ...lines: string[]) =>
  estate.listener.run('sftp', [...estate.listener.options, '-b', '-', web.address], {
    input: [`lcd ${here}`, ...lines].join('\n'),
  });
const filesIn = (transfers: string[]) => transfers.filter((entry) => !/^Mkdir|(site|copy)\/? ok$/.test(entry));

const TOOLS: [string, (...paths: string[]) => ReturnType<typeof scp>][] = [
  ['scp', (...paths) => scp('-rp', ...paths)],
  ['scp -O', (...paths) => scp('-rpO', ...paths)],
  ['rsync', (...paths) => rsync('-az', ...paths)],
  ['rsync -s', (...paths) => rsync('-as', ...paths)],
];

describe.each(TOOLS)('%s', (_, copy) => {
  test('copies a folder both ways, and each file is in the log', async () => {
    const web = await estate.addHost();
    expect(await copy(join(here, 'site'), `${web.address}:`)).toEqual({ code: 0, stdout: '', stderr: '' });
    expect(onHost(`sha256sum <${HOME}/site/big.bin`)).toContain(createHash('sha256').update(BIG).digest('hex'));
    mkdirSync(join(here, 'copy'));
    expect(await copy(`${web.address}:site`, join(here, 'copy'))).toEqual({ code: 0, stdout: '', stderr: '' });
    expect(readFileSync(join(here, 'copy/site/big.bin')).equals(BIG)).toBe(true);
    const names = ['big.bin', 'deep/名 字.txt', 'empty'];
    expect(filesIn(await web.transfers()).filter((entry) => entry.includes('/site/'))).toEqual(
      ['Download', 'Upload'].flatMap((way) => names.map((name) => `${way} ${HOME}/site/${name} ok`)),
    );
    expect(await web.sessions()).toMatchObject([{ kind: 'files' }, { kind: 'files' }]);
  });

  test('logs a single file under the name that it has on the host', async () => {
    const web = await estate.addHost();
    onHost(`install -d -o deploy ${HOME}/copy`);
    for (const to of [`${HOME}/renamed`, 'copy'])
      expect((await copy(join(here, 'site/empty'), `${web.address}:${to}`)).code).toBe(0);
    expect((await copy(`${web.address}:${HOME}/there`, here)).code).toBe(0);
    expect(filesIn(await web.transfers())).toEqual([
      `Download ${HOME}/there ok`,
      `Upload ${HOME}/copy/empty ok`,
      `Upload ${HOME}/renamed ok`,
    ]);
  });

  test('obeys the actions of the grant, and logs each refusal', async () => {
    const reader = await estate.addHost({ actions: ['connect', 'download_file'] });
    const sent = await copy(join(here, 'site/empty'), `${reader.address}:new`);
    expect([sent.code !== 0, sent.stderr]).toEqual([true, expect.stringContaining('does not include uploading')]);
    expect((await copy(join(here, 'site'), `${reader.address}:`)).code).not.toBe(0);
    expect(onHost(`ls ${HOME}`)).toBe('there');
    expect(await reader.transfers()).toContain(`Upload ${HOME}/new failed`);

    const writer = await estate.addHost({ actions: ['connect', 'upload_file'] });
    const fetched = await copy(`${writer.address}:there`, here);
    expect([fetched.code !== 0, fetched.stderr]).toEqual([
      true,
      expect.stringContaining('does not include downloading'),
    ]);
    expect(existsSync(join(here, 'there'))).toBe(false);
    expect(await writer.transfers()).toEqual([`Download ${HOME}/there failed`]);
  });

  test('works for a system user that switches from another', async () => {
    const web = await estate.addSwitchedHost();
    onHost('rm -rf /home/other/*');
    expect(await copy(join(here, 'site'), `${web.address}:`)).toMatchObject({ code: 0, stderr: '' });
    expect(onHost('stat -c %U /home/other/site/big.bin')).toBe('other');
    expect(await web.transfers()).toContain('Upload /home/other/site/big.bin ok');
  });
});

test('what the host refuses is logged as failed, and the other files go on', async () => {
  const web = await estate.addHost();
  onHost(`touch ${HOME}/empty ${HOME}/closed; chmod 600 ${HOME}/closed`);
  expect((await scp('-O', join(here, 'site/empty'), join(here, 'site/big.bin'), `${web.address}:`)).code).toBe(1);
  expect(
    (await rsync('-a', `${web.address}:`, join(here, 'copy'), '--exclude=.*', '--exclude=big.bin', '--exclude=empty'))
      .code,
  ).toBe(23);
  expect(await web.transfers()).toEqual(
    expect.arrayContaining([
      `Upload ${HOME}/empty failed`,
      `Upload ${HOME}/big.bin ok`,
      `Download ${HOME}/closed failed`,
      `Download ${HOME}/there ok`,
    ]),
  );
});

test('rsync logs what it deletes, and needs the action to upload for it', async () => {
  const web = await estate.addHost();
  onHost(`su deploy -c 'mkdir ~/site; touch ~/site/old'`);
  writeFileSync(join(here, 'site/two\nlines'), '');
  expect(
    await rsync(
      '-a',
      '--delete',
      '--rsync-path=cd /tmp && nice rsync',
      `${here}/site/`,
      `${web.address}:${HOME}/site/`,
    ),
  ).toMatchObject({ code: 0, stderr: '' });
  expect(await web.transfers()).toEqual(
    expect.arrayContaining([`Delete ${HOME}/site/old ok`, `Upload ${HOME}/site/two\nlines ok`]),
  );
  expect((await rsync('-a', '-M--log-file=/dev/null', `${here}/site`, `${web.address}:`)).stderr).toContain(
    'cannot be checked and logged',
  );

  const reader = await estate.addHost({ actions: ['connect', 'download_file'] });
  expect((await rsync('--remove-source-files', `${reader.address}:there`, here)).stderr).toContain('changing files');
  expect(onHost(`cat ${HOME}/there`)).toBe('hello');
});

test('sftp does all that its client offers, and logs each change', async () => {
  const web = await estate.addHost();
  const lines = [
    'pwd',
    'mkdir d',
    'put site/empty d/a',
    'chmod 600 d/a',
    'rename d/a d/b',
    'ln -s b d/c',
    'ls -l d',
    'df',
    'get d/c',
    'rm d/*',
    'rmdir d',
  ];
  expect(await sftp(web, ...lines)).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringContaining(`directory: ${HOME}\n`),
  });
  expect((await web.transfers()).map((entry) => entry.replaceAll(HOME, '~'))).toEqual([
    'Delete ~/d/b ok',
    'Delete ~/d/c ok',
    'Download ~/d/c ok',
    'Mkdir ~/d ok',
    'Rename ~/d/a => ~/d/b ok',
    'Rmdir ~/d ok',
    'Symlink b => ~/d/c ok',
    'Upload ~/d/a ok',
  ]);
});

test('sftp keeps to its root, through links too', async () => {
  const web = await estate.addHost();
  onHost(`su deploy -c 'cd; ln -s /tmp/outside file; ln -s /tmp folder; ln -s /tmp/planted dangling; mkdir ~/deep'`);
  const escapes = [
    ...['/tmp/outside', '../../tmp/outside', 'file', 'folder/outside', 'folder/../tmp/outside'].map(
      (path) => `get ${path} got`,
    ),
    ...['/tmp/planted', 'dangling', 'folder/planted', 'file', `${HOME}-2`].map((path) => `put site/empty ${path}`),
    ...[
      'ls /tmp',
      'ls folder/',
      'cd ..',
      'chmod 600 file',
      'rm folder/outside',
      'mkdir folder/planted',
      'rename there /tmp/planted',
    ],
    ...[
      'rename /tmp/outside got',
      'ln /tmp/outside got',
      'ln -s /tmp/outside got',
      'ln -s ../.. deep/got',
      `rmdir ${HOME}`,
    ],
  ];
  const { stdout, stderr } = await sftp(web, ...escapes.map((line) => `-@${line}`));
  expect(stderr).toContain(`SFTP keeps to ${HOME}`);
  expect(stdout).not.toContain('outside');
  expect(existsSync(join(here, 'got'))).toBe(false);
  expect(onHost(`stat -c '%a %s' /tmp/outside; ls /tmp/planted 2>&1 || true; ls ${HOME} ${HOME}/deep | xargs`)).toMatch(
    /^666 7\n.*No such file.*\n\S+ dangling deep file folder there \S+$/,
  );
  const transfers = await web.transfers();
  expect(transfers.filter((entry) => entry.endsWith(' ok'))).toEqual([]);
  expect(transfers).toEqual(expect.arrayContaining(['Download /tmp/outside failed', 'Upload /tmp/planted failed']));
  expect(transfers).not.toContain('Download /tmp/planted failed');
});

test('with the root at /tmp, paths are still the host’s own, also for a server that the client names', async () => {
  const systemUser = await estate.addSystemUser('in-tmp', { username: 'deploy', sftp_root: 'tmp' });
  const web = await estate.addHost({}, { systemUser });
  for (const to of ['/tmp/one', 'two'])
    expect((await scp(join(here, 'site/empty'), `${web.address}:${to}`)).code).toBe(0);
  expect(onHost('ls /tmp/one /tmp/two')).toBe('/tmp/one\n/tmp/two');
  const named = ['-s', '/usr/lib/openssh/sftp-server', `${web.address}:${HOME}/there`, here];
  expect((await estate.listener.run('sftp', [...estate.listener.options, ...named])).stderr).toContain(
    'SFTP keeps to /tmp',
  );
  expect(existsSync(join(here, 'there'))).toBe(false);
});

test('no way of opening a file gets round an action, and what is not SFTP ends the transfer', async () => {
  const open = async (actions: string[]) => {
    const { address } = await estate.addHost({ actions });
    const client = new Client();
    const { port, key } = estate.listener;
    await once(
      client.connect({ host: '127.0.0.1', port, username: address.replace('@gatehouse', ''), privateKey: key.private }),
      'ready',
    );
    const files = await promisify(client.sftp.bind(client))();
    return { client, ask: (name: string, ...given: unknown[]) => promisify(files[name].bind(files))(...given) };
  };
  const READ = 1;
  const WRITE = 2;
  const CREATE = 8;
  const EMPTY = 16;
  const reader = await open(['connect', 'download_file']);
  for (const flags of [WRITE, READ | EMPTY, READ | CREATE])
    await expect(reader.ask('open', 'there', flags)).rejects.toThrow('uploading');
  await expect(reader.ask('setstat', 'there', { size: 0 })).rejects.toThrow('uploading');
  await expect(reader.ask('fchmod', await reader.ask('open', 'there', READ), 0)).rejects.toThrow('uploading');
  const writer = await open(['connect', 'upload_file']);
  for (const flags of [0, READ | WRITE, CREATE])
    await expect(writer.ask('open', 'there', flags)).rejects.toThrow('downloading');
  for (const { client } of [reader, writer]) client.end();
  expect(onHost(`cat ${HOME}/there`)).toBe('hello');

  const web = await estate.addHost();
  const greeting = Buffer.of(0, 0, 0, 5, 1, 0, 0, 0, 3);
  for (const input of [
    Buffer.from('not SFTP at all'),
    Buffer.concat([greeting, Buffer.of(0, 0, 0, 9, 3, 0, 0, 0, 1, 255, 0, 0, 0)]),
  ])
    expect(await web.ssh('sftp', { input }, '-s')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not SFTP'),
    });
});

test.each([
  ['scp', ['-l', '800'], 'terminated'],
  ['scp', ['-O', '-l', '800'], 'terminated'],
  ['rsync', ['--bwlimit=100'], 'revoked'],
])('%s %j is under Live, and stops when it is %s', async (tool, flags, reason) => {
  const web = await estate.addHost();
  const copying = (tool === 'scp' ? scp : rsync)(...flags, join(here, 'site/big.bin'), `${web.address}:big.bin`);
  const session = await web.live('files');
  await eventually(async () => expect(await web.transfers()).toHaveLength(1));
  await (reason === 'terminated' ? estate.terminate(session) : estate.admin.patch(web.grant, { is_active: false }));
  expect((await copying).code).not.toBe(0);
  await eventually(async () => expect(await web.sessions()).toMatchObject([{ end_reason: reason }]));
  expect(await web.transfers()).toEqual([`Upload ${HOME}/big.bin failed`]);
});
