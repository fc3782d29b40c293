import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newUser } from '@testing/server';

const PAGE = '/ops/command-executions/create';
const hosts = {};

// A filter holds each command for approval, so every run stays under way and none reaches a host.
beforeAll(async () => {
  const { admin } = server;
  const me = await admin.get('/users/profile/');
  for (const hostname of ['web', 'db', 'doomed'])
    hosts[hostname] = await admin.post('/assets/assets/', {
      hostname,
      ip: '127.0.0.1',
      protocols: ['ssh/9'],
      platform: 'Linux',
    });
  const login = await admin.post('/assets/system-users/', {
    name: 'deploy',
    username: 'deploy',
    password: 'x',
    auto_push: false,
  });
  const filter = await admin.post('/assets/cmd-filters/', { name: 'held', system_users: [login.id] });
  await admin.post(`/assets/cmd-filters/${filter.id}/rules/`, {
    filter: filter.id,
    type: 'command',
    content: 'echo',
    action: 2,
    reviewers: [(await admin.post('/users/users/', newUser('reviewer'))).id],
  });
  await admin.post('/users/users/invite/', [{ user: me.id, role: 'User' }]);
  await admin.post('/perms/asset-permissions/', {
    name: 'own',
    users: [me.id],
    assets: Object.values<any>(hosts).map(({ id }) => id),
    system_users: [login.id],
  });
});

const runsOf = async (command: string) =>
  (await server.admin.get('/ops/command-executions/')).filter((run) => run.command === command);
const tick = async (name: string) => userEvent.click(await screen.findByRole('treeitem', { name }));
const runButton = () => screen.getByRole('button', { name: 'Run' });
const stopButton = () => screen.findByRole('button', { name: 'Stop' });

async function prepare(command: string, ...names: string[]) {
  await openConsole(PAGE);
  await screen.findByRole('treeitem', { name: /^Default/ });
  for (const name of names) await tick(name);
  await userEvent.type(screen.getByRole('textbox', { name: 'Command' }), command);
}

test('a double click runs a command once, though the first click has been answered', async () => {
  await prepare('echo once', 'web');
  const seen = tapRequests();
  fireEvent.click(runButton(), { detail: 1 });
  await stopButton();
  fireEvent.click(runButton(), { detail: 2 });
  await tick('db');
  expect(seen.filter(({ method }) => method === 'POST')).toHaveLength(1);
});

test('a run keeps its output and Stop through another tick, another run and a new visit', async () => {
  await prepare('echo first', 'web');
  await userEvent.click(runButton());
  await stopButton();
  await tick('db');
  expect(screen.getByText('2 hosts: db, web')).toBeInTheDocument();
  await waitFor(() => expect(screen.getByRole('log')).toHaveTextContent('needs approval'));
  await userEvent.type(screen.getByRole('textbox', { name: 'Command' }), ' again');
  await userEvent.click(runButton());
  await screen.findByRole('link', { name: /echo first again/, current: true });

  await openConsole(PAGE);
  await userEvent.click(await screen.findByRole('link', { name: /echo first ?1 host/ }));
  await userEvent.click(await stopButton());
  await userEvent.click(within(await screen.findByRole('alertdialog')).getByRole('button', { name: 'Stop' }));
  await screen.findByRole('link', { name: /Ended ?echo first ?1 host/ });
  expect(await runsOf('echo first again')).toMatchObject([{ is_finished: false }]);
});

test('a ticked host that was deleted is named, and the command runs on the others', async () => {
  await prepare('echo rest', 'web', 'doomed');
  await server.admin.send('DELETE', `/assets/assets/${hosts['doomed'].id}/`);
  await userEvent.click(runButton());
  await screen.findByText('Left out, as deleted or no longer granted to you: doomed');
  expect(await runsOf('echo rest')).toMatchObject([{ hosts: [hosts['web'].id] }]);
});

test('a run whose answer is lost is found and shown', async () => {
  await prepare('echo lost', 'web');
  tapRequests((request, send) =>
    request.method === 'POST' ? send(request).then(() => new Response('', { status: 502 })) : undefined,
  );
  await userEvent.click(runButton());
  await stopButton();
  expect(location.search).toBe(`?run=${(await runsOf('echo lost'))[0].id}`);
});

test('hosts load by level, a closed node ticks all below it, and another system user runs on its own alone', async () => {
  const { admin } = server;
  const place = (hostname: string, path: string) => ({
    hostname,
    ip: '127.0.0.1',
    platform: 'Linux',
    nodes_display: [path],
  });
  const [near, far] = await admin.post('/assets/assets/', [place('near', 'site'), place('far', 'site/rack')]);
  const [deploy] = await admin.get('/assets/system-users/');
  const other = await admin.post('/assets/system-users/', {
    name: 'other',
    username: 'other',
    password: 'x',
    auto_push: false,
  });
  const users = [(await admin.get('/users/profile/')).id];
  await admin.post('/perms/asset-permissions/', [
    { name: 'site', users, nodes: near.nodes, system_users: [deploy.id] },
    { name: 'far', users, assets: [far.id], system_users: [other.id] },
  ]);
  const seen = tapRequests();
  await openConsole(PAGE);
  await userEvent.click(await screen.findByRole('treeitem', { name: /^site/ }));
  await screen.findByText('2 hosts: far, near');
  expect(screen.queryByRole('treeitem', { name: 'far' })).toBeNull();
  expect(screen.getByRole('treeitem', { name: /^site/ })).toHaveAttribute('aria-checked', 'true');
  expect(screen.getByRole('treeitem', { name: /^Default/ })).toHaveAttribute('aria-checked', 'mixed');
  await userEvent.selectOptions(screen.getByRole('combobox', { name: /Run as/i }), other.id);
  await screen.findByText('1 host: far');
  await userEvent.selectOptions(screen.getByRole('combobox', { name: /Run as/i }), deploy.id);
  await screen.findByText('2 hosts: far, near');
  expect(seen.filter(({ url }) => String(url).includes('/nodes-with-assets/'))).toEqual([]);
});
