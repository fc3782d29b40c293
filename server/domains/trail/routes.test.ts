import { appendFileSync, rmSync } from 'node:fs';
import { createTestServer, newUser, type TestServer } from '@testing/server';
import { addVisit, writeRecording } from '@testing/trail';
import { DAY } from '../../engine/fields/common';
import { sql } from '../../storage/sql';
import { latestCheckpointIn } from './checkpoints';
import { recordingPath } from './recordings';
import { fingerprintOf } from './signing';

const TRAIL = '/gatehouse/trail/';

let server: TestServer;
let session: { id: string };
let file: string;
beforeEach(async () => {
  server = await createTestServer();
  ({ session } = addVisit({ write: server.asSystem, services: server.services }, 'ls'));
  file = recordingPath(server.services.folder, session.id);
});
afterEach(() => server.close());

const alerts = () =>
  server.services.database.all(sql`select 1 from site_messages where subjects like '%fails verification%'`).length;

test('the trail is verified daily and on demand, and a failure is an alert', async () => {
  const { admin } = server;
  expect(await admin.get(TRAIL)).toMatchObject({ last: null, is_verifying: false, date_upgraded: null });
  await server.tick();
  expect((await admin.get(TRAIL)).last).toMatchObject({ is_intact: true, recordings: 1, faults: [] });
  appendFileSync(file, 'x');
  await server.tick();
  expect([(await admin.get(TRAIL)).last.is_intact, alerts()]).toEqual([true, 0]);
  await admin.post(`${TRAIL}verify/`);
  await server.services.background.settled();
  const faults = [expect.stringContaining(`Changed: recordings, ${session.id}`)];
  expect([(await admin.get(TRAIL)).last, alerts()]).toMatchObject([{ is_intact: false, faults }, 1]);
  server.advanceClock(DAY);
  await server.tick();
  expect(alerts()).toBe(2);
});

test("one organisation's auditor learns the verdict and nothing of the others' rows; a made-up one is not shown", async () => {
  await server.admin.post('/users/users/', newUser('auditor', { org_roles: ['Auditor'] }));
  rmSync(file);
  await server.tick();
  const auditor = await server.signIn('auditor');
  expect((await auditor.get(TRAIL)).last).toEqual({ date: expect.any(String), is_intact: false });
  server.services.database.run(
    sql`update trail_entries set data = json_set(data, '$.faultCount', 0) where subject = 'verification'`,
  );
  expect((await auditor.get(TRAIL)).last).toBeNull();
});

test('a checkpoint is a file, signed with the key that the console names', async () => {
  const { body, headers } = await server.admin.send('GET', `${TRAIL}checkpoint/`);
  expect(headers['content-disposition']).toMatch(/gatehouse-checkpoint-.*\.json/);
  const { key } = latestCheckpointIn(JSON.stringify(body, null, 2));
  expect(fingerprintOf(key)).toBe((await server.admin.get(TRAIL)).fingerprint);
});

test('a recording is intact, altered, removed or not sealed', async () => {
  const verdict = async ({ id } = session) =>
    (await server.admin.get(`/gatehouse/terminal/sessions/${id}/integrity/`)).verdict;
  expect(await verdict()).toBe('intact');
  appendFileSync(file, 'x');
  expect(await verdict()).toBe('altered');
  rmSync(file);
  expect(await verdict()).toBe('removed');
  const without: any = server.asSystem((context) => context.records('sessions').insert({ is_finished: true }));
  writeRecording(server.services.folder, without.id, 'planted');
  expect(await verdict(without)).toBe('unsealed');
});
