import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { planBackups, PROGRAMS } from '@testing/backups';
import { createTestServer, PASSWORD, type TestServer } from '@testing/server';
import { parseCommand } from '../../cli/options';
import { prepareDomains } from '../../engine/work/system';
import { noteBackup } from '../../storage/lastBackup';

const PATH = '/gatehouse/backups/';
const HOUR = 3_600_000;

let server: TestServer;
let plan: ReturnType<typeof planBackups>;
beforeEach(async () => {
  server = await createTestServer();
  plan = planBackups(server);
});
afterEach(async () => {
  await server.close();
  rmSync(plan.folder, { recursive: true, force: true });
});

/** A token lasts a day. */
const admin = () => server.signIn('admin', PASSWORD);
const state = async () => (await admin()).get(PATH);
const files = () => readdirSync(plan.folder).sort();
const alerts = async () =>
  (await (await admin()).get('/notifications/site-message/')).filter(({ subject }) => subject.includes('backup'));

async function nextDay() {
  server.advanceClock(25 * HOUR);
  await server.tick();
}

async function byHand() {
  await (await admin()).post(PATH);
  await server.services.background.settled();
}

test('the first backup is at once, the next at its time, and only the latest are kept', async () => {
  await server.tick();
  const [first] = files();
  expect(await state()).toMatchObject({ is_running: false, failure: null, backups: [{ file: first, size: 8 }] });
  server.advanceClock(Date.parse((await state()).date_next) - server.services.clock() + 1000);
  await server.tick();
  await server.tick();
  expect(files()).toHaveLength(2);
  await nextDay();
  expect(files()).toHaveLength(2);
  expect(files()).not.toContain(first);
  expect((await state()).backups.map(({ file }) => file)).toEqual(files().reverse());
});

test("it deletes nobody else's file, whatever its name, nor one of its own that was replaced", async () => {
  plan.keep = 1;
  await server.tick();
  const others = [...files(), 'gatehouse-20200101T023000Z-0badcafe.tar.gz.age', 'notes.txt'];
  for (const name of others) writeFileSync(join(plan.folder, name), 'somebody else wrote this');
  await nextDay();
  await nextDay();
  expect(files()).toHaveLength(4);
  expect(files()).toEqual(expect.arrayContaining(others));
});

test('backups by hand are logged, run one at a time, and push out no scheduled one', async () => {
  plan.keep = 1;
  await server.tick();
  const [scheduled] = files();
  const answers = await Promise.all([server.admin.send('POST', PATH), server.admin.send('POST', PATH)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  await server.services.background.settled();
  await byHand();
  expect(files()).toHaveLength(2);
  expect(files()).toContain(scheduled);
  expect(await server.admin.get('/audits/operate-logs/?search=manual.tar')).toHaveLength(2);
});

test('a failure keeps the last good backup, leaves no half file, alerts, and is tried again within the hour', async () => {
  plan.keep = 1;
  await server.tick();
  const good = files();
  plan.program = PROGRAMS.killed;
  await nextDay();
  expect(files()).toEqual(good);
  expect(await state()).toMatchObject({ failure: { error: 'it was ended by SIGKILL' }, backups: [{ file: good[0] }] });
  expect(await alerts()).toHaveLength(1);
  expect(await (await admin()).get('/prometheus/metrics/')).toContain('gatehouse_backup_failing 1');
  plan.program = PROGRAMS.working;
  server.advanceClock(HOUR);
  await server.tick();
  expect((await state()).failure).toBeNull();
  expect(files()).not.toEqual(good);
});

test('a missing folder is named as the cause, and is not made', async () => {
  rmSync(plan.folder, { recursive: true });
  await server.tick();
  expect((await server.admin.with({ 'accept-language': 'zh' }).get(PATH)).failure.error).toBe('目录不存在。');
  expect(files).toThrow('ENOENT');
});

test('after a crash the unfinished file goes, and the backup is made up for', async () => {
  const { id } = server.asSystem((context) =>
    context.records('backups').insert({ folder: plan.folder, file: 'cut', state: 'running', is_scheduled: true }),
  ) as any;
  mkdirSync(join(plan.folder, `.gatehouse-unfinished-${id}`));
  writeFileSync(join(plan.folder, `.gatehouse-unfinished-${id}`, 'cut'), 'half');
  server.asSystem(prepareDomains);
  await server.services.background.settled();
  expect(files()).toEqual([expect.stringMatching(/^gatehouse-\d{8}T\d{6}Z-\w{8}\.tar\.gz\.age$/)]);
});

test('without a plan the button says what is missing', async () => {
  server.services.backups = undefined;
  expect(await server.admin.get(PATH)).toEqual({ is_scheduled: false, date_last: null, is_overdue: true });
  expect((await server.admin.send('POST', PATH)).body.detail).toContain('--backup-to');
});

test.each([
  [['--backup-to', 'gatehouse-data/backups'], 'outside the data folder'],
  [['--backup-to', 'gatehouse-data'], 'outside the data folder'],
  [['--backup-to', 'safe', '--backup-keep', '0'], 'from 1 to 999'],
  [['--backup-to', 'safe', '--backup-cron', 'nightly'], 'five fields'],
  [['--backup-keep', '3'], 'goes with --backup-to'],
  [['--backup-to', 'safe', '--core', 'https://core.test'], 'cannot go with it'],
  [['--backup-to', 'safe'], 'GATEHOUSE_BACKUP_PASSPHRASE'],
])('%j is refused', (flags, cause) => expect(() => parseCommand(flags, '/srv')).toThrow(cause));

test("the last backup is overdue a day after the next was due, and the command's own counts too", async () => {
  await server.tick();
  expect(await state()).toMatchObject({ date_last: expect.any(String), is_overdue: false });
  server.advanceClock(49 * HOUR);
  expect(await state()).toMatchObject({ is_overdue: true });
  noteBackup(server.services.folder, server.services.clock() + 400 * 24 * HOUR);
  expect(await state()).toMatchObject({ is_overdue: true });
  noteBackup(server.services.folder, server.services.clock());
  expect(await state()).toMatchObject({ is_overdue: false });
});
