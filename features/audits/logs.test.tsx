import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { userValues } from '@server/engine/records/operationLog';
import { poseAsCore } from '@testing/access';
import { PASSWORD, server, tapRequests } from '@testing/console';
import { newOrganisation, openConsole, reload } from '@testing/screens';
import { all, click, dialog, row, see, textOn, until } from '@testing/user';

const DAY = 24 * 60 * 60 * 1000;

const addUser = (username: string, name: string, extra = {}) =>
  server.admin.post('/users/users/', {
    name,
    username,
    email: `${username}@example.test`,
    password_strategy: 'custom',
    password: PASSWORD,
    is_first_login: false,
    ...extra,
  });

function work(user, asset, daysAgo: number, input: string, extra = {}) {
  const facts = { ...userValues(user), asset: asset.hostname, asset_id: asset.id };
  const time = Date.now() - daysAgo * DAY;
  server.asSystem((context) => {
    context.records('sessions').insert({ ...facts, date_start: time, is_finished: true, ...extra });
    context.records('commands').insert({ ...facts, timestamp: time, input, ...extra });
    context.records('ftpLogs').insert({ ...facts, date_start: time, filename: input });
    context.records('operationLogs').insert({ ...facts, datetime: time, resource: input });
  });
}

let dba, junior, web;
beforeAll(async () => {
  dba = await addUser('dba-2', 'Sample DBA');
  junior = await addUser('dba-20', 'Sample DBA junior');
  await addUser('auditor', 'Auditor', { org_roles: ['Auditor'] });
  server.asSystem((context) => {
    const users = context.records('users');
    users.set(users.first({ username: 'auditor' }), { is_first_login: false });
  });
  web = await server.admin.post('/assets/assets/', { hostname: 'web-1', ip: '192.0.2.1', platform: 'Linux' });
  const other = await server.admin.post('/assets/assets/', { hostname: 'web-10', ip: '192.0.2.10', platform: 'Linux' });
  work(dba, web, 40, 'rm old');
  work(dba, other, 1, 'uptime');
  work(junior, other, 1, 'rm x; uptime', { outcome: 'denied', risk_level: 5 });
  const approval = { outcome: 'approved', risk_level: 5, reviewer: 'Rae', reviewer_username: 'rae' };
  work(junior, other, 1, 'reboot', approval);
  work(junior, web, 3, 'top', { is_finished: false });
});

async function type(query: string) {
  await userEvent.click(await screen.findByRole('combobox', { name: 'Search' }));
  await userEvent.paste(query);
}

async function ask(query: string) {
  await type(query);
  await screen.findByRole('option', { name: `Filter by ${query}` });
  await userEvent.keyboard('{Enter}');
}

const expectCount = (count: number) => screen.findByText(count === 1 ? '1 record' : `${count} records`);

const LOGS = ['/terminal/commands', '/terminal/sessions?activeTab=AllList', '/audits/ftp-log', '/audits/operate-log'];

describe.each([
  ['the embedded server', tapRequests, 'dba-2'],
  ['a core', poseAsCore, 'Sample DBA(dba-2)'],
])('on %s', (_, tap, sent) => {
  test.each(LOGS)('%s takes a username, and shows that person’s rows alone', async (path) => {
    const seen = tap();
    await openConsole(path, 'auditor');
    await ask('user:dba-2 since:90d');
    await waitFor(() => expect(seen.some(({ url }) => url.searchParams.get('user') === sent)).toBe(true));
    await waitFor(() => expect(screen.getAllByTitle('Sample DBA · dba-2')).toHaveLength(2));
    expect(screen.queryByText(/junior/)).toBeNull();
    const pages = seen.filter(({ url }) => url.searchParams.has('user') && url.searchParams.has('offset'));
    expect(new Set(pages.map(({ url }) => url.searchParams.get('user')))).toEqual(new Set([sent]));
  });

  test('a name completes as it is typed', async () => {
    tap();
    await openConsole('/audits/ftp-log?date_start=90d', 'auditor');
    await type('user:jun');
    await userEvent.click(await screen.findByRole('option', { name: 'Sample DBA junior(dba-20)' }));
    await userEvent.keyboard('asset:web-1{Enter}');
    await expectCount(1);
    expect(await screen.findByText('top')).toBeInTheDocument();
  });
});

test('a core is never sent a name that it would take for the start of one', async () => {
  const seen = poseAsCore();
  await openConsole('/terminal/commands?user=Sample');
  expect(await screen.findByText(/does not know "Sample" by that alone/)).toBeInTheDocument();
  expect(screen.queryByText(/junior/)).toBeNull();
  expect(seen.filter(({ url }) => url.pathname.endsWith('/commands/') && url.searchParams.has('offset'))).toEqual([]);
});

test('a filter and plain words both hold', async () => {
  await openConsole('/terminal/commands?date_start=90d');
  await ask('input:rm uptime');
  await expectCount(1);
  expect(await screen.findByText('rm x; uptime')).toBeInTheDocument();
});

test.each([
  ['input=rm&search=uptime', poseAsCore, /cannot filter by Command and search for other text at once/],
  ['input=rm&input=uptime', tapRequests, /Command takes one value at a time/],
])('?%s lists and exports nothing where a term would be dropped', async (query, tap, message) => {
  tap();
  await openConsole(`/terminal/commands?${query}`);
  expect(await screen.findByText(message)).toBeInTheDocument();
  expect(screen.queryByText('rm x; uptime')).toBeNull();
  expect(screen.getByRole('button', { name: /Export/ })).toHaveAttribute('aria-disabled', 'true');
});

test.each([
  [`date_start=${new Date(Date.now() - 50 * DAY).toISOString().slice(0, 10)}`, 5],
  [`date_end=${new Date(Date.now() - 20 * DAY).toISOString().slice(0, 10)}`, 1],
])('?%s alone leaves the other end open', async (query, count) => {
  await openConsole(`/audits/ftp-log?${query}`);
  expect(await expectCount(count)).toBeInTheDocument();
});

test('a period that cannot be read is named', async () => {
  await openConsole('/audits/ftp-log?date_start=yesteryear');
  expect(await screen.findByText(/period in this link cannot be read/)).toBeInTheDocument();
});

test('a live session is listed however long ago it began', async () => {
  await openConsole('/terminal/sessions?activeTab=OnlineList');
  expect(await screen.findByTitle('Sample DBA junior · dba-20')).toBeInTheDocument();
  expect(screen.queryByRole('button', { name: /Period/ })).toBeNull();
});

test('a command reads as refused, approved by somebody, or run', async () => {
  await openConsole('/terminal/commands');
  for (const [input, outcome] of [
    ['rm x; uptime', 'Refused'],
    ['reboot', 'Approved by Rae'],
    ['uptime', 'Ran'],
  ]) {
    const row = (await screen.findByText(input)).closest('[role=row]');
    await waitFor(() => expect(row.querySelector('[col-id=outcome]')?.textContent).toBe(outcome));
  }
  expect(screen.queryByText('Dangerous')).toBeNull();
});

test('an earlier holder of a username is offered, and not mixed in', async () => {
  const first = await addUser('pat', 'First Pat');
  work(first, web, 1, 'earlier');
  await server.admin.delete(`/users/users/${first.id}/`);
  work(await addUser('pat', 'Second Pat'), web, 1, 'later');
  await openConsole('/audits/ftp-log?user=pat');
  expect(await screen.findByText('later')).toBeInTheDocument();
  expect(screen.queryByText('earlier')).toBeNull();
  await userEvent.click(await screen.findByRole('button', { name: 'Show First Pat(pat)' }));
  expect(await screen.findByText('earlier')).toBeInTheDocument();
  expect(await screen.findByText('User: First Pat(pat)')).toBeInTheDocument();
});

test('a batch command that was refused does not read as failed', async () => {
  const entry = { user: dba.id, user_name: dba.name, user_username: dba.username, is_finished: true };
  server.asSystem((context) => {
    const log = context.records('batchCommandLogs');
    log.insert({ ...entry, command: 'halt', outcome: 'denied' });
    log.insert({ ...entry, command: 'id', outcome: 'approved', reviewer: 'Rae', is_success: true });
  });
  await openConsole('/audits/command-execution-log?user__username=Sample DBA');
  for (const text of ['Refused', 'Approved by Rae', 'Succeeded'])
    expect(await screen.findByText(text)).toBeInTheDocument();
  expect(screen.queryByText('Failed')).toBeNull();
});

test("a core's entry for a change to a relation is worded", async () => {
  const entry = { id: 'a', user: 'Rae(rae)', action: 'remove', action_display: 'remove', resource: 'Rae LEFT ops' };
  tapRequests((request) =>
    /operate-logs\/\?.*offset/.test(request.url)
      ? Promise.resolve(Response.json({ count: 1, results: [entry] }))
      : undefined,
  );
  await openConsole('/audits/operate-log', 'admin', 'cn');
  expect(await screen.findByText('移除')).toBeInTheDocument();
});

test('a search for a common word shows its first page before its count, also in a continuous list', async () => {
  server.asSystem((context) => {
    const commands = context.records('commands');
    for (let index = 0; index < 10_050; index += 1)
      commands.insert({ input: 'hostname', timestamp: Date.now() - index });
  });
  let release;
  const hold = () => new Promise((resolve) => (release = resolve));
  let held = hold();
  tapRequests((request, send) =>
    /commands\/.*limit=1(&|$)/.test(request.url) ? held.then(() => send(request)) : undefined,
  );
  await openConsole('/terminal/commands?input=hostname');
  await see('At least 16 records');
  await row('hostname');
  release();
  await see('10,050 records');

  await userEvent.selectOptions(screen.getByRole('combobox', { name: 'Rows per page' }), '0');
  held = hold();
  await reload();
  await see('At least 102 records');
  await row('hostname');
  release();
  await see('10,050 records');
  localStorage.removeItem('tableConfig');
});

test('the operation log opens old and new values, but no password, and on a core has no such column', async () => {
  const { api, open } = await newOrganisation();
  const { id } = await api.post('/users/users/', {
    name: 'logged',
    username: 'logged',
    email: 'logged@example.test',
    source: 'local',
    password_strategy: 'custom',
    password: PASSWORD,
  });
  await api.patch(`/users/users/${id}/`, { comment: 'on leave', password: 'Replaced-walnut-pass-1' });
  await open('/audits/operate-log?action=update');
  await see('1 record');
  await click('button', /Comment/, await row('logged'));
  await dialog();
  await until(() =>
    expect(all('row').map(textOn)).toEqual(
      expect.arrayContaining(['FieldBeforeAfter', 'Comment–on leave', 'Password–Changed; the value is not logged']),
    ),
  );

  poseAsCore();
  await open('/audits/operate-log');
  await row('logged');
  expect(all('columnheader').map(textOn).join()).toMatch(/^(?!.*Changes).*Record/s);
});
