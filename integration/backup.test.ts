import { randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { pack } from 'tar-stream';
import { openDataFolder } from '@server/storage/dataFolder';
import { newAsset, newSystemUser } from '@testing/server';
import { openSoundDatabase } from '@testing/soundness';
import { connect, runCommand as runBare, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';

const runCommand = (flags: string[], environment = {}) =>
  runBare(flags, { GATEHOUSE_BACKUP_PASSPHRASE: 'a 口令 of several words', ...environment });

const refusal = (cause: string) => ({
  code: 1,
  output: expect.stringMatching(new RegExp(`^gatehouse: .*${cause}.*\n$`)),
});

test('a backup taken amid writes restores the records, the recordings and the secrets', async () => {
  const original = temporaryFolder();
  const restored = join(temporaryFolder(), 'new');
  const file = join(temporaryFolder(), 'backup.tar.gz.age');
  const server = await startGatehouse(['--data', original]);
  const before: string[] = [];
  const recording = (folder: string, name: string) => join(folder, 'recordings', `${name}.cast`);
  try {
    const api = await connect(server.url);
    await api.post('/assets/system-users/', newSystemUser('deploy', { password: 'host-secret-9' }));
    for (const name of ['生产库', 'web']) before.push((await api.post('/assets/assets/', newAsset(name))).id);
    mkdirSync(join(original, 'recordings'), { recursive: true });
    for (const [name, text] of [
      ['ended', '[0.1, "o", "你好"]\n'],
      ['empty', ''],
      ['live', 'line\n'],
    ])
      writeFileSync(recording(original, name), text);

    expect(await api.get('/gatehouse/backups/')).toMatchObject({ date_last: null, is_overdue: true });
    let outcome;
    void runCommand(['backup', file, '--data', original]).then((result) => (outcome = result));
    for (let index = 0; !outcome; index += 1) {
      await api.post('/assets/assets/', newAsset(`meanwhile-${index}`));
      appendFileSync(recording(original, 'live'), 'line\n');
    }
    expect(outcome).toEqual({
      code: 0,
      output: expect.stringContaining('the database, the encryption key and 4 other files'),
    });
    expect(await api.get('/gatehouse/backups/')).toMatchObject({ date_last: expect.any(String), is_overdue: false });
    expect(await runCommand(['restore', file, '--data', original])).toEqual(refusal('another Gatehouse is using it'));
  } finally {
    await server.stop();
  }
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(readFileSync(file, 'latin1')).toMatch(/^age-encryption.org\/v1\n-> scrypt /);
  expect(await runCommand(['restore', file, '--data', original])).toEqual(refusal('not empty'));
  // No session made these files, which is all that verifying finds. They are restored all the same.
  expect(await runCommand(['restore', file, '--data', restored])).toEqual({
    code: 1,
    output: expect.stringMatching(/^Restored .*\n.*FAILS verification: 3 faults.*\n( {2}Added: recordings, \w+\n){3}/),
  });

  expect(readFileSync(recording(restored, 'ended'), 'utf8')).toBe('[0.1, "o", "你好"]\n');
  expect(readFileSync(recording(restored, 'empty'), 'utf8')).toBe('');
  expect(readFileSync(recording(restored, 'live'), 'utf8')).toMatch(/^(line\n)+$/);
  const database = openSoundDatabase(restored);
  const [sealed] = database.column('select password from system_users');
  database.close();
  const storage = openDataFolder(restored);
  expect(storage.vault.open(sealed)).toBe('host-secret-9');
  storage.database.close();
  const again = await startGatehouse(['--data', restored]);
  try {
    const api = await connect(again.url);
    expect(await api.get(`/assets/assets/?ids=${before}`)).toHaveLength(2);
    expect(await api.get('/assets/assets/?search=生产库')).toHaveLength(1);
  } finally {
    await again.stop();
  }
});

test('a backup that is damaged, foreign, newer or without its key is refused, and leaves the folder empty', async () => {
  const data = temporaryFolder();
  const target = temporaryFolder();
  const files = temporaryFolder();
  await (await startGatehouse(['--data', data])).stop();
  const backUp = (name: string, ...flags: string[]) =>
    runCommand(['backup', join(files, name), '--data', data, ...flags]);
  const restore = (name: string, environment = {}) =>
    runCommand(['restore', join(files, name), '--data', target], environment);
  const archiveOf = (name: string) => {
    const archive = pack();
    archive.entry({ name }, 'text');
    archive.finalize();
    return buffer(archive).then((bytes) => gzipSync(bytes));
  };

  for (const passphrase of [undefined, '', ' ']) {
    for (const flags of [[], ['--without-key']]) {
      const command = ['backup', join(files, 'none'), '--data', data, ...flags];
      expect(await runCommand(command, { GATEHOUSE_BACKUP_PASSPHRASE: passphrase })).toEqual(
        refusal('terminal.*GATEHOUSE_BACKUP_PASSPHRASE'),
      );
    }
  }
  expect(readdirSync(files)).toEqual([]);

  // Enough for several of the cipher's parts.
  writeFileSync(join(data, 'noise'), randomBytes(300_000));
  await backUp('whole');
  expect(await backUp('whole')).toEqual(refusal('exists already'));
  expect(await backUp('missing/file')).toEqual(refusal('does not exist'));
  expect(await runCommand(['backup', join(data, 'inside'), '--data', data])).toEqual(refusal('inside the data folder'));
  expect((await backUp('keyless', '--without-key')).output).toContain('The encryption key is not in it');
  new Sqlite(join(data, 'gatehouse.sqlite')).exec('pragma user_version = 999').close();
  expect(await runCommand(['--port', '0', '--data', data])).toEqual(refusal('a newer Gatehouse wrote it'));
  await backUp('newer');
  expect(readdirSync(files).sort()).toEqual(['keyless', 'newer', 'whole']);

  const whole = readFileSync(join(files, 'whole'));
  const altered = Buffer.from(whole);
  altered[altered.length - 6] ^= 1;
  const others = {
    cut: whole.subarray(0, whole.length / 2),
    cutBetweenParts: whole.subarray(0, whole.indexOf('\n', whole.indexOf('\n---') + 1) + 1 + 16 + 2 * (65_536 + 16)),
    cutInHeader: whole.subarray(0, 40),
    longer: Buffer.concat([whole, Buffer.from('more')]),
    altered,
    empty: '',
    text: 'Dear diary',
    foreign: await archiveOf('notes.txt'),
    escaping: await archiveOf('../escaped'),
  };
  for (const [name, bytes] of Object.entries(others)) writeFileSync(join(files, name), bytes);
  for (const [name, cause, environment] of [
    ['absent', 'no such file'],
    ['cut', 'damaged'],
    ['cutBetweenParts', 'damaged'],
    ['cutInHeader', 'damaged'],
    ['longer', 'damaged'],
    ['altered', 'damaged'],
    ['whole', 'the passphrase is wrong', { GATEHOUSE_BACKUP_PASSPHRASE: 'another' }],
    ['whole', 'terminal.*GATEHOUSE_BACKUP_PASSPHRASE', { GATEHOUSE_BACKUP_PASSPHRASE: '' }],
    ['empty', 'no Gatehouse backup'],
    ['text', 'no Gatehouse backup'],
    ['foreign', 'no Gatehouse backup'],
    ['escaping', 'which no backup does'],
    ['newer', 'a newer Gatehouse wrote it'],
    ['keyless', 'GATEHOUSE_SECRET_KEY'],
    ['keyless', 'not the one that this database was made with', { GATEHOUSE_SECRET_KEY: 'ab'.repeat(32) }],
  ] as [string, string, object?][]) {
    expect([name, await restore(name, environment)]).toEqual([name, refusal(cause)]);
    expect(readdirSync(target)).toEqual([]);
  }
  const key = readFileSync(join(data, 'secret.key'), 'utf8');
  expect(await restore('keyless', { GATEHOUSE_SECRET_KEY: key })).toMatchObject({ code: 0 });
  expect(existsSync(join(target, 'secret.key'))).toBe(false);
}, 240_000);
