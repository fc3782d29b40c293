import { fireEvent, screen, waitFor } from '@testing-library/react';
import { formatDate } from '@kit/text/dates';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newAsset, newSystemUser, newUser } from '@testing/server';
import { claimZone, giveCoreZone, poseAsCoreIn } from '@testing/zones';

const { admin } = server;
const YEAR = new Date().getFullYear() + 1;
// One of the two lies across a change to or from daylight saving, whenever this runs.
const WINTER = `${YEAR}-01-20T10:38`;
const SUMMER = `${YEAR}-07-20T12:38`;

const instant = (local: string) => new Date(local).toISOString();
const shown = (local: string) => formatDate(instant(local), 'en');
const card = async (title: string) => (await screen.findByText(title, { selector: 'h2' })).closest('section');
const input = (name: string) => document.querySelector(`[data-field="meta.${name}"] input`);

let applicant;
let request;

beforeAll(async () => {
  await admin.post('/users/users/', newUser('applicant'));
  applicant = await server.signIn('applicant');
  await applicant.patch('/users/profile/', { is_first_login: false });
  const asset = await admin.post('/assets/assets/', newAsset('db-01'));
  const account = await admin.post('/assets/system-users/', newSystemUser('deploy'));
  const [flow] = await admin.get('/tickets/flows/?type=apply_asset');
  await admin.put(`/tickets/flows/${flow.id}/`, { ...flow, longest_hours: 0, needs_reason: 'never' });
  const meta = {
    apply_assets: [asset.id],
    apply_system_users: [account.id],
    apply_actions: ['connect'],
    apply_date_start: instant(WINTER),
    apply_date_expired: instant(SUMMER),
  };
  request = { type: 'apply_asset', org_id: asset.org_id, meta };
});

const ask = (title: string) => applicant.post('/tickets/tickets/open/', { ...request, title });

async function fillRequest(title: string, start = WINTER, end = SUMMER) {
  await openConsole(`/tickets/tickets/request-asset-perm/create?again=${(await ask(title)).id}`, 'applicant');
  await screen.findByText('Send the request');
  fireEvent.change(input('apply_date_start'), { target: { value: start } });
  fireEvent.change(input('apply_date_expired'), { target: { value: end } });
}

const SERVERS: [string, () => unknown][] = [
  ['the embedded server', () => claimZone('Asia/Tokyo')],
  ['a core in Shanghai', () => poseAsCoreIn('Asia/Shanghai')],
  ['a core in Kolkata', () => poseAsCoreIn('Asia/Kolkata')],
  ['a core that is said to be in New York', () => [poseAsCoreIn('America/New_York'), giveCoreZone('America/New_York')]],
];

test.each(SERVERS)("on %s, Requested shows the instants and Granted the permission's own", async (_, pose) => {
  const { id } = await ask('Shown');
  await admin.put(`/tickets/tickets/${id}/approve/`);
  const shortened = `${YEAR}-03-01T09:00`;
  await admin.patch(`/perms/asset-permissions/${id}/`, { date_expired: instant(shortened) });
  pose();
  await openConsole(`/tickets/tickets/request-asset-perm/${id}`);
  expect(await card('Requested')).toHaveTextContent(`From${shown(WINTER)}Until${shown(SUMMER)}`);
  const granted = await card('Granted');
  await waitFor(() => expect(granted).toHaveTextContent(`From${shown(WINTER)}Until${shown(shortened)}`));
});

test.each([
  [SERVERS[0][1], 'applicant', 'The permission has been deleted.'],
  [SERVERS[1][1], 'admin', 'The permission has been deleted.'],
  [SERVERS[1][1], 'applicant', "This server shows a permission's dates to admins only."],
])('Granted shows no dates that it has not read (%#)', async (pose, username, text) => {
  const { id } = await ask('Gone');
  await admin.put(`/tickets/tickets/${id}/approve/`);
  await admin.delete(`/perms/asset-permissions/${id}/`);
  pose();
  await openConsole(`/tickets/tickets/request-asset-perm/${id}`, username);
  await screen.findByText(text);
  expect(await card('Granted')).not.toHaveTextContent('Until');
});

test('an offset does not pass for a zone on the far side of daylight saving', async () => {
  const { id } = await ask('Unsure');
  poseAsCoreIn('Europe/Berlin');
  const view = await openConsole(`/tickets/tickets/request-asset-perm/${id}`);
  expect(await card('Requested')).toHaveTextContent(/:38:00 by the server's clock/);
  view.unmount();
  await fillRequest('Unsure');
  await screen.findAllByText(/so this may be an hour off/);
});

test('nothing is asked of a core whose zone is not known', async () => {
  const seen = poseAsCoreIn('Asia/Shanghai', { tellsClock: false });
  await fillRequest('Unknown');
  fireEvent.click(screen.getByText('Send the request'));
  await screen.findAllByText(/^The server's time zone is not known/);
  expect(seen.filter(({ url, headers }) => url.pathname.endsWith('/open/') || headers.has('x-tz'))).toEqual([]);
});

test("nor a time that the core's clock shows twice", async () => {
  poseAsCoreIn('Europe/Berlin');
  giveCoreZone('Europe/Berlin');
  const twice = new Date('2085-10-28T00:30Z');
  const local = new Date(twice.getTime() - twice.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  await fillRequest('Twice', WINTER, local);
  fireEvent.click(screen.getByText('Send the request'));
  await screen.findByText(/shows this time twice/);
});

test.each(SERVERS)('%s grants the instants that were asked for', async (title, pose) => {
  pose();
  await fillRequest(title);
  expect(screen.queryByText(/may be an hour off/)).toBeNull();
  fireEvent.click(screen.getByText('Send the request'));
  await screen.findByText('My requests', { selector: 'h1' });
  const [{ id }] = await applicant.get(`/tickets/tickets/?title=${title}`);
  await admin.put(`/tickets/tickets/${id}/approve/`);
  const granted = await admin.get(`/perms/asset-permissions/${id}/`);
  expect([granted.date_start, granted.date_expired].map(instant)).toEqual([WINTER, SUMMER].map(instant));
});
