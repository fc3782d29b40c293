import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { COMMAND, runCommand, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';

const PASSPHRASE = 'typed 口令 words';
const environment = { GATEHOUSE_BACKUP_PASSPHRASE: PASSPHRASE };
const data = temporaryFolder();
const copiesIn = (folder: string) => readdirSync(folder).filter((name) => name.startsWith('.backup-'));

beforeAll(async () => void (await (await startGatehouse(['--data', data])).stop()));

/** Runs the command in a pseudo-terminal, and answers each question as it appears. */
async function inTerminal(flags: string[], answers: string[]) {
  const line = [process.execPath, COMMAND, ...flags].map((word) => `'${word}'`).join(' ');
  const child = spawn('script', ['--quiet', '--return', '--command', `exec ${line}`, '/dev/null'], {
    env: { ...process.env, GATEHOUSE_BACKUP_PASSPHRASE: '' },
  });
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
    if (/(backup|again): $/.test(output) && answers.length > 0) child.stdin.write(answers.shift());
  });
  const [code] = await once(child, 'close');
  return { code, output };
}

test('the passphrase is typed twice and never shown, and restore asks for it', async () => {
  const file = join(temporaryFolder(), 'backup');
  const written = await inTerminal(['backup', file, '--data', data], [`${PASSPHRASE}x\x7f\r`, `${PASSPHRASE}\r`]);
  expect(written).toEqual({ code: 0, output: expect.stringMatching(/backup: \s+The same again: \s+Wrote/) });

  const target = temporaryFolder();
  const restore = ['restore', file, '--data', target];
  expect(await inTerminal(restore, ['\x03'])).toMatchObject({ code: 130 });
  expect(await inTerminal(restore, ['other\r'])).toEqual({ code: 1, output: expect.stringContaining('is wrong') });
  expect(readdirSync(target)).toEqual([]);
  expect(await inTerminal(restore, [`${PASSPHRASE}\r`])).toEqual({
    code: 0,
    output: expect.stringMatching(/backup: \s+Restored/),
  });
  expect(await runCommand(['restore', file, '--data', temporaryFolder()], environment)).toMatchObject({ code: 0 });
});

test.each([
  ['a slip', ['one\r', 'two\r'], 1, 'differ'],
  ['the up arrow', ['one\r', '\x1b[A\r'], 1, 'no passphrase'],
  ['an empty line', ['\r'], 1, 'no passphrase'],
  ['Ctrl D', ['\x04'], 1, 'no passphrase'],
  ['Ctrl C', ['one\r', 'o\x03'], 130, ''],
])('%s at the prompt writes nothing', async (_, answers, code, cause) => {
  const place = temporaryFolder();
  const outcome = await inTerminal(['backup', join(place, 'backup'), '--data', data], answers);
  expect(outcome).toEqual({ code, output: expect.stringContaining(cause) });
  expect([readdirSync(place), copiesIn(data)]).toEqual([[], []]);
});

describe('amid the work', () => {
  beforeAll(() => writeFileSync(join(data, 'noise'), randomBytes(40_000_000)));

  const filesIn = (folder: string) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .map((name) => join(folder, name))
      .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());

  /** Sends the signal once a megabyte has reached `folder`, and resolves with how the files there began. */
  async function interrupt(flags: string[], folder: string, signal: NodeJS.Signals) {
    const child = spawn(process.execPath, [COMMAND, ...flags], { env: { ...process.env, ...environment } });
    const closed = once(child, 'close');
    while (child.exitCode === null && !filesIn(folder).some((path) => statSync(path).size > 1_000_000)) await sleep(5);
    const starts = filesIn(folder).map((path) => readFileSync(path).toString('latin1', 0, 18));
    child.kill(signal);
    expect(await closed).toEqual([null, signal]);
    return starts;
  }

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)('%s leaves nothing of a backup', async (signal) => {
    const place = temporaryFolder();
    const seen = await interrupt(['backup', join(place, 'backup'), '--data', data], place, signal);
    expect(seen).toEqual(['age-encryption.org']);
    expect([readdirSync(place), copiesIn(data)]).toEqual([[], []]);
  });

  test('the copy of a killed backup goes with the next, and an interrupted restore leaves nothing', async () => {
    const place = temporaryFolder();
    const file = join(place, 'backup');
    await interrupt(['backup', file, '--data', data], place, 'SIGKILL');
    expect([existsSync(file), copiesIn(data).length]).toEqual([false, 1]);
    // The noise and the SSH host key.
    expect((await runCommand(['backup', file, '--data', data], environment)).output).toContain('and 2 other files ');
    expect(copiesIn(data)).toEqual([]);

    const target = temporaryFolder();
    await interrupt(['restore', file, '--data', target], target, 'SIGINT');
    expect(readdirSync(target)).toEqual([]);
  });
});
