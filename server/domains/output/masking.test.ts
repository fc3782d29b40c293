import { readFileSync } from 'node:fs';
import {
  type Caller,
  createTestServer,
  eventually,
  newAsset,
  newSystemUser,
  newUser,
  type TestServer,
} from '@testing/server';
import { openShell } from '@testing/terminal';
import { storeSettings } from '../settings/values';
import { recordingFile } from '../terminal/recording';

const SECRET = 'quiet walnut';

let server: TestServer;
let admin: Caller, alice: Caller, reviewer: Caller;
let ids: Record<string, string>;

beforeAll(async () => {
  server = await createTestServer();
  admin = server.admin;
  const port = await server.startHost('web', 'host-secret-1');
  const make = async (path: string, body: object) => (await admin.post(path, body)).id;
  const filter = await make('/assets/cmd-filters/', { name: 'careful' });
  ids = {
    alice: await make('/users/users/', newUser('alice')),
    reviewer: await make('/users/users/', newUser('reviewer', { org_roles: ['Auditor'] })),
    asset: await make('/assets/assets/', newAsset('web', { ip: '127.0.0.1', protocols: [`ssh/${port}`] })),
    account: await make('/assets/system-users/', newSystemUser('practice', { cmd_filters: [filter] })),
  };
  await make('/perms/asset-permissions/', {
    name: 'grant',
    users: [ids.alice],
    assets: [ids.asset],
    system_users: [ids.account],
  });
  await make(`/assets/cmd-filters/${filter}/rules/`, { filter, content: 'mysqldump', action: 0 });
  await make(`/assets/cmd-filters/${filter}/rules/`, {
    filter,
    content: 'mysqladmin',
    action: 2,
    reviewers: [ids.reviewer],
  });
  await admin.patch('/settings/setting/?category=security', { SECURITY_COMMAND_EXECUTION: true });
  [alice, reviewer] = [await server.signIn('alice'), await server.signIn('reviewer')];

  const shell = await openShell(alice, ids.asset);
  ids.session = shell.id;
  await shell.type(`echo TOKEN=walnut; mysql -p'${SECRET}' shop\r`);
  await shell.type(`mysqldump -p'${SECRET}'\r`, /denies[^]*\$ $/);
  await shell.type(`mysqladmin -p'${SECRET}'\r`, 'Waiting');
  ids.ticket = (await reviewer.get('/tickets/tickets/?status=open'))[0].id;
  shell.close();
  for (const command of [`echo TOKEN=walnut; mysql -p'${SECRET}'`, `mysqldump -p'${SECRET}'`])
    ids.batch = (await alice.post('/ops/command-executions/', { hosts: [ids.asset], run_as: ids.account, command })).id;
  await eventually(async () => {
    expect(await admin.get('/audits/command-execution-logs/?is_finished=true')).toHaveLength(2);
    expect(await admin.get('/terminal/sessions/?is_finished=false')).toEqual([]);
  });
  await server.tick();
});
afterAll(() => server.close());

test.each([
  '/terminal/commands/',
  '/terminal/commands/?format=csv',
  '/audits/command-execution-logs/',
  '/audits/command-execution-logs/?format=csv',
  '/gatehouse/jobs/',
  '/gatehouse/output/',
  '/notifications/site-message/',
  '/tickets/tickets/?type=command_confirm',
])('%s holds the command, and not its credential', async (path) => {
  const text = JSON.stringify(await (path.includes('tickets') ? reviewer : admin).get(path));
  expect(text).toContain('******');
  expect(text).not.toContain('walnut');
});

test("nor do a reviewer's notice, a person's own runs, or the markers of a recording", async () => {
  const recording = readFileSync(recordingFile(server.services, { id: ids.session }), 'utf8');
  const markers = recording.split('\n').filter((line) => line.includes('"m"'));
  for (const shown of [
    await reviewer.get('/notifications/site-message/'),
    await alice.get('/ops/command-executions/'),
    markers,
  ]) {
    expect(JSON.stringify(shown)).toContain('******');
    expect(JSON.stringify(shown)).not.toContain('walnut');
  }
});

test.each(['/terminal/commands/?search=', '/terminal/commands/?input=', '/audits/command-execution-logs/?search='])(
  '%s goes by what is shown, so a credential cannot be guessed',
  async (path) => {
    const count = async (text: string, list = path) => (await admin.get(list + encodeURIComponent(text))).length;
    expect(await count("-p'")).toBeGreaterThan(0);
    expect(await count("-p'******'")).toBe(await count("-p'"));
    for (const guess of ["-p'q", "-p'x", 'walnut']) {
      expect(await count(guess)).toBe(0);
      expect(await count(guess, path.replace(/=$/, '__not='))).toBe(await count(''));
    }
  },
);

test('revealing takes the MFA check, gives the stored command, and is logged without it', async () => {
  const [{ id }] = await admin.get(`/terminal/commands/?input=shop`);
  const paths = [`commands/${id}`, `batch-commands/${ids.batch}`, `tickets/${ids.ticket}`].map(
    (path) => `/gatehouse/${path}/reveal/`,
  );
  for (const path of paths) expect((await reviewer.send('POST', path)).body.code).toBe('mfa_verify_required');
  server.asSystem((context) => storeSettings(context, { SECURITY_VIEW_AUTH_NEED_MFA: false }));
  for (const path of paths) expect((await reviewer.post(path)).command).toContain(`-p'${SECRET}'`);
  const entries = await admin.get('/audits/operate-logs/?action=view&user=reviewer');
  expect(entries.map(({ resource }) => resource)).toEqual(
    paths.map(() => expect.stringMatching(/^Credentials in: .*-p'\*{6}'/)),
  );

  await admin.post('/users/users/', newUser('bystander'));
  expect((await (await server.signIn('bystander')).send('POST', paths[2])).status).toBe(404);
  const other = (await admin.post('/orgs/orgs/', { name: 'Other' })).id;
  for (const path of paths.slice(0, 2)) expect((await admin.in(other).send('POST', path)).status).toBe(404);
});
