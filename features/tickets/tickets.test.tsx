import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { server, tapRequests } from '@testing/console';
import { fileHeaders } from '@testing/coreClock';
import { inDays } from '@testing/requests';
import { openConsole } from '@testing/screens';
import { newAsset, newSystemUser, newUser } from '@testing/server';

const { admin } = server;

const WEEK = [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value: '00:00~00:00' }));

let applicant;
let asset;
let account;
let people = 0;

async function person(extra = {}) {
  const username = `person-${(people += 1)}`;
  const { id } = await admin.post('/users/users/', newUser(username, extra));
  const caller = await server.signIn(username);
  await caller.patch('/users/profile/', { is_first_login: false });
  return { id, username, ...caller };
}

async function setFlow(...approvers) {
  const [{ id }] = await admin.get('/tickets/flows/?type=apply_asset');
  const rules = approvers.map((approver) => ({ strategy: 'custom_user', assignees: [approver.id] }));
  await admin.put(`/tickets/flows/${id}/`, { type: 'apply_asset', approval_level: rules.length, rules });
}

const ask = (title: string, meta = {}) =>
  applicant.post('/tickets/tickets/open/', {
    title,
    type: 'apply_asset',
    org_id: asset.org_id,
    meta: {
      apply_assets: [asset.id],
      apply_system_users: [account.id],
      apply_actions: ['connect'],
      apply_date_start: inDays(-1),
      apply_date_expired: inDays(7),
      ...meta,
    },
  });

const reload = ({ id }) => applicant.get(`/tickets/tickets/${id}/`);

/** As a core, the server lists no capabilities, ignores a decision's body, and keeps a ticket's names in its own order. */
function tapServer(kind: string) {
  return tapRequests((request, send) => {
    if (kind !== 'a core') return undefined;
    const changed = (change) => send(request).then(async (answer) => Response.json(change(await answer.json())));
    if (request.url.includes('format=csv')) return Promise.resolve(new Response('', { headers: fileHeaders('UTC') }));
    if (request.url.includes('/settings/public/'))
      return changed(({ data }) => ({ data: { ...data, GATEHOUSE: undefined } }));
    if (request.url.includes('/approve/'))
      return send(request.url, { method: 'PUT', headers: request.headers, body: '{}' });
    if (request.method !== 'GET' || !/tickets\/tickets\/[\w-]{36}\//.test(request.url)) return undefined;
    return changed((ticket) => ({
      ...ticket,
      meta: { ...ticket.meta, apply_assets_display: ticket.meta.apply_assets_display.toReversed() },
    }));
  });
}

beforeAll(async () => {
  applicant = await person();
  asset = await admin.post('/assets/assets/', newAsset('db-01'));
  account = await admin.post('/assets/system-users/', newSystemUser('deploy'));
});

describe.each(['the embedded server', 'a core'])('on %s', (kind) => {
  test('one person on both levels passes the second only on purpose', async () => {
    const approver = await person();
    await setFlow(approver, approver);
    const ticket = await ask('Twice');
    tapServer(kind);
    await openConsole(`/tickets/tickets/request-asset-perm/${ticket.id}`, approver.username);
    await userEvent.dblClick(await screen.findByRole('button', { name: 'Approve' }));
    const first = await screen.findByRole('alertdialog', { name: 'Approve “Twice” at level 1?' });
    await userEvent.dblClick(within(first).getByRole('button', { name: 'Approve' }));
    await waitFor(() => expect(screen.getByRole('listitem', { current: 'step' })).toHaveTextContent('Level 2'));
    await userEvent.click(screen.getByRole('button', { name: 'Approve' }));
    const question = await screen.findByRole('alertdialog', { name: 'Approve “Twice” at level 2?' });
    expect(await reload(ticket)).toMatchObject({ status: 'open', approval_step: 2 });
    await userEvent.click(within(question).getByRole('button', { name: 'Approve' }));
    await waitFor(async () => expect(await reload(ticket)).toMatchObject({ status: 'closed', state: 'approved' }));
  });

  test('a decision for a level that was passed in another tab is not sent', async () => {
    const approver = await person();
    await setFlow(approver, approver);
    const ticket = await ask('Stale');
    const seen = tapServer(kind);
    await openConsole(`/tickets/tickets/request-asset-perm/${ticket.id}`, approver.username);
    await screen.findByRole('button', { name: 'Approve' });
    await userEvent.keyboard('a');
    const question = await screen.findByRole('alertdialog', { name: 'Approve “Stale” at level 1?' });
    await approver.put(`/tickets/tickets/${ticket.id}/approve/`);
    await userEvent.click(within(question).getByRole('button', { name: 'Approve' }));
    await screen.findAllByText('Level 1 of Stale has already been decided, so nothing was sent.');
    expect(seen.filter(({ method }) => method === 'PUT')).toEqual([]);
    expect(await reload(ticket)).toMatchObject({ status: 'open', approval_step: 2 });
  });

  test('the queue offers Approve only once it shows what is asked for', async () => {
    const approver = await person();
    await setFlow(approver);
    const ticket = await ask('Unread');
    expect(await approver.get('/tickets/tickets/')).toEqual([expect.objectContaining({ meta: {} })]);
    tapServer(kind);
    const send = jest.mocked(fetch).getMockImplementation();
    let isDown = true;
    jest
      .mocked(fetch)
      .mockImplementation((request: any, options) =>
        isDown && request.url?.endsWith(`/${ticket.id}/`) ? Promise.reject(new Error('Down')) : send(request, options),
      );
    await openConsole('/tickets/queue', approver.username);
    const retry = await screen.findByText('Try again');
    await userEvent.keyboard('a');
    expect(screen.queryByText(/^Approve “/)).toBeNull();
    expect(screen.queryByRole('button', { name: 'Approve' })).toBeNull();
    isDown = false;
    await userEvent.click(retry);
    await userEvent.click(await screen.findByRole('button', { name: 'Approve' }));
    expect(await screen.findByRole('alertdialog')).toHaveTextContent('db-01(192.0.2.1) · deploy(deploy)');
  });

  test('the badge and the queue leave out all that has been passed on', async () => {
    const approver = await person();
    await setFlow(approver, await person());
    await ask('Early');
    for (let count = 0; count < 17; count += 1)
      await approver.put(`/tickets/tickets/${(await ask('Passed')).id}/approve/`);
    await ask('Late');
    tapServer(kind);
    await openConsole('/tickets/queue', approver.username);
    const queue = await screen.findByLabelText('Approval queue', { selector: 'ul' });
    expect([...queue.querySelectorAll('button')].map(({ title }) => title)).toEqual(['Early', 'Late']);
    expect(await screen.findByLabelText('Tickets: 2 waiting for you')).toBeInTheDocument();
  });
});

test('asking again for applications names the deleted one', async () => {
  const kind = { category: 'db', type: 'mysql', attrs: { host: '192.0.2.9', port: 3306, database: 'orders' } };
  const add = (name: string) => admin.post('/applications/applications/?type=mysql', { name, ...kind });
  const orders = await add('Orders');
  const legacy = await add('Legacy');
  const reader = await admin.post('/assets/system-users/', newSystemUser('reader', { protocol: 'mysql' }));
  const earlier = await applicant.post('/tickets/tickets/open/', {
    title: 'Figures',
    type: 'apply_application',
    org_id: asset.org_id,
    meta: {
      apply_category: 'db',
      apply_type: 'mysql',
      apply_applications: [orders.id, legacy.id],
      apply_system_users: [reader.id],
      apply_date_start: inDays(-1),
      apply_date_expired: inDays(1),
    },
  });
  await admin.delete(`/applications/applications/${legacy.id}/`);
  await openConsole(`/tickets/tickets/request-application-perm/create?again=${earlier.id}`, applicant.username);
  await screen.findByText(/^1 application is no longer available, and was left out: Legacy/);
  expect(screen.getByText('Orders')).toBeInTheDocument();
  expect(screen.queryByText('Legacy')).toBeNull();
});

test('a ticket whose rule was deleted says so, and not that it was withdrawn', async () => {
  const held = await person();
  const reviewer = await person();
  const rule = {
    name: 'Ask',
    user: held.id,
    action: 'confirm',
    reviewers: [reviewer.id],
    rules: { time_period: WEEK },
  };
  const { id } = await admin.post('/acls/login-acls/', rule);
  await server.signIn(held.username).catch(() => undefined);
  await admin.delete(`/acls/login-acls/${id}/`);
  const [ticket] = await reviewer.get('/tickets/tickets/');
  await openConsole(`/tickets/tickets/${ticket.id}`, reviewer.username);
  await screen.findByText(/^The rule that asked for approval was switched off/);
  expect(screen.getAllByText('Rule lifted')).toHaveLength(2);
  expect(screen.queryByText('Withdrawn')).toBeNull();
});

test('an admin opens a ticket whose approver has gone, and reassigns it from the palette', async () => {
  const leaver = await person();
  const successor = await person();
  await setFlow(leaver);
  const ticket = await ask('Orphan');
  await admin.patch(`/users/users/${leaver.id}/`, { is_active: false });
  await openConsole(`/tickets/tickets/${ticket.id}`);
  await screen.findAllByText('No approver');
  await userEvent.keyboard('{Control>}k{/Control}');
  await userEvent.keyboard('Reassign{Enter}');
  const dialog = await screen.findByRole('dialog', { name: 'Reassign “Orphan”' });
  await userEvent.type(within(dialog).getByRole('combobox'), successor.username);
  await userEvent.click(await screen.findByRole('option', { name: new RegExp(`^${successor.username}`) }));
  await userEvent.keyboard('{Control>}{Enter}{/Control}');
  await screen.findByText(/reassigned the ticket to person-/);
  expect((await reload(ticket)).process_map[0].assignees).toEqual([successor.id]);
});

// These come last and ask for no role: they end on a list, and a grid's styles make every later query by role slow.
describe.each(['the embedded server', 'a core'])('on %s', (kind) => {
  test('asking again leaves out what was deleted, and names it', async () => {
    await setFlow(await person());
    const prefix = `set-${people}`;
    const hosts = await admin.post(
      '/assets/assets/',
      Array.from({ length: 30 }, (_, index) => newAsset(`${prefix}-${index}`)),
    );
    const retired = await admin.post('/assets/system-users/', newSystemUser('retired'));
    const ids = hosts.map(({ id }) => id);
    const earlier = await ask(prefix, { apply_assets: ids, apply_system_users: [account.id, retired.id] });
    await admin.delete(`/assets/assets/${ids[21]}/`);
    await admin.delete(`/assets/system-users/${retired.id}/`);
    tapServer(kind);
    await openConsole(`/tickets/tickets/request-asset-perm/create?again=${earlier.id}`, applicant.username);
    await screen.findByText(`1 asset is no longer available, and was left out: ${prefix}-21(192.0.2.1)`);
    await screen.findByText('1 system user is no longer available, and was left out: retired(retired)');
    fireEvent.click(screen.getByText('Send the request'));
    await screen.findByText('My requests', { selector: 'h1' });
    const [{ id, meta }] = await applicant.get(`/tickets/tickets/?type=apply_asset&title=${prefix}`);
    expect(id).not.toBe(earlier.id);
    expect(meta.apply_assets.toSorted()).toEqual(ids.toSpliced(21, 1).toSorted());
    expect(meta.apply_system_users).toEqual([account.id]);
  });
});
