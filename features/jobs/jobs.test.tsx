import { server } from '@testing/console';
import { addPerson } from '@testing/people';
import { addPracticeHosts } from '@testing/practiceHosts';
import { openConsole } from '@testing/screens';
import {
  all,
  click,
  confirm,
  dialog,
  enter,
  find,
  heading,
  input,
  palette,
  pointAt,
  row,
  save,
  see,
  tick,
} from '@testing/user';
import { logOpenedBy } from '@testing/windows';

const { admin } = server;

let practice: Awaited<ReturnType<typeof addPracticeHosts>>;

beforeAll(async () => {
  practice = await addPracticeHosts('practice-1', 'practice-2');
});

test('a batch command needs a host, obeys the filters and can be recalled, and an auditor finds a refused one', async () => {
  await practice.grant(await addPerson('operator'));
  const auditor = await addPerson('auditor', { org_roles: ['Auditor'] });
  const filter = await admin.post('/assets/cmd-filters/', { name: 'Careful', system_users: [practice.login.id] });
  const addRule = (rule) =>
    admin.post(`/assets/cmd-filters/${filter.id}/rules/`, { filter: filter.id, type: 'command', ...rule });
  await addRule({ content: 'reboot' });
  await addRule({ content: 'systemctl', action: 2, reviewers: [auditor.id] });
  const output = () => all('log')[0];
  const run = async (command: string) => {
    await enter(await find('textbox', 'Command'), command);
    await save();
  };
  await openConsole('/command-executions', 'operator');
  await find('treeitem', /^Default/);
  await run('uptime');
  await see('Tick at least one host', output);
  await click('treeitem', /^Default/);
  await see('2 hosts: practice-1, practice-2', output);

  await run('echo "<img src=x onerror=alert(1)>"');
  await see(/practice-2\s*<img src=x onerror=alert\(1\)>\s*✓ practice-2/, output);
  await see('Succeeded: 2. Failed: 0.', output);
  await run('ls\nreboot');
  await see(/^A command filter forbids “reboot”. Nothing was run.\s*$/, output);
  await run('systemctl restart app');
  await see('needs approval', output);
  await click('button', 'Stop');
  await confirm('Stop this job?');
  await see('Stopped on request.', output);
  await click('button', 'Recent');
  await click('menuitem', /^echo/);
  expect(await find('textbox', 'Command')).toHaveDisplayValue(/^echo/);

  await openConsole('/audits/command-execution-log', 'auditor');
  const refused = await row('reboot');
  expect(await logOpenedBy(() => click('button', 'Show log', refused), auditor.api)).toContain('forbids “reboot”');
  await click('button', '2', await row('reboot'));
  await see('practice-2 127.0.0.1', await dialog());
});

test("an admin tests and pushes a host's accounts, and runs the test again from its task", async () => {
  const [, host] = practice.hosts;
  await admin.patch(`/assets/assets/${host.id}/`, { admin_user: practice.login.id });
  await openConsole(`/assets/assets/${host.id}?activeTab=SystemUserList`);
  await row('Not tested');
  expect(await logOpenedBy(() => click('button', 'Test all'))).toContain('✓ practice-2');
  await pointAt('Reachable');
  expect(await logOpenedBy(() => palette(['Push', /^Push(?! all)/]))).toContain('✗ practice-2');
  await click('tab', 'Asset accounts');
  expect(await logOpenedBy(() => click('button', 'Test all accounts'))).toContain('✓ practice-2');

  await palette('Tasks');
  const name = 'Test account: practice-2';
  await click('link', name, await row(name));
  await heading(`Task: ${name}`);
  expect(await logOpenedBy(() => click('button', 'Run again'))).toContain('✓ practice-2');
  await click('tab', 'Runs');
  await see('3 records');

  await openConsole('/ops/queue');
  await row(name);
});

test('the ticked assets are tested in one job', async () => {
  await openConsole('/assets/assets');
  await tick('practice-1', 'practice-2');
  const log = await logOpenedBy(() => palette('Test connectivity'));
  expect(log).toContain('practice-1');
  expect(log).toContain('practice-2');
});

test("a gateway's test starts from its port, and says why it failed", async () => {
  const [{ port }] = practice.hosts;
  const domain = (await admin.post('/assets/domains/', { name: 'Lab' })).id;
  const login = { username: 'practice', password: 'wrong' };
  await admin.post('/assets/gateways/', { name: 'door', ip: '127.0.0.1', port, domain, ...login });
  await openConsole(`/assets/domains/${domain}?activeTab=GatewayList`);
  await pointAt('door');
  await palette('Test connectivity');
  expect(await input('port')).toHaveDisplayValue(String(port));
  await click('button', 'Test');
  await see('did not accept the password', await dialog());
});

test('a changed host key is accepted only after its fingerprint has been shown', async () => {
  const pin = {
    address: '192.0.2.50',
    port: 22,
    fingerprint: 'SHA256:old',
    offered_fingerprint: 'SHA256:new',
    offered_type: 'ssh-ed25519',
  };
  const { id } = server.asSystem((context) => context.within(practice.hosts[0].org_id).records('hostKeys').insert(pin));
  await openConsole('/assets/host-keys');
  await pointAt('192.0.2.50');
  await palette('Accept new key');
  await confirm('SHA256:new');
  expect(await admin.get(`/gatehouse/host-keys/?id=${id}`)).toMatchObject([{ fingerprint: 'SHA256:new' }]);
});
