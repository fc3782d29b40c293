import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { DateTime } from 'luxon';
import { server, tapRequests } from '@testing/console';
import { newOrganisation, openConsole, reload } from '@testing/screens';
import { newAsset, newUser } from '@testing/server';
import { all, click, find, heading, see, textOn, until } from '@testing/user';
import { giveCoreZone } from '@testing/zones';

const DAY = 24 * 3_600_000;

/** Each is a user and an asset, with the age in days of their one session. */
const SUBJECTS = { recent: 0, earlier: 20, 'off-recent': 1, off: undefined, never: undefined, gone: 2 };

beforeAll(async () => {
  for (const [name, age] of Object.entries(SUBJECTS)) {
    const is_active = !name.startsWith('off');
    const user = await server.admin.post('/users/users/', newUser(name, { is_active }));
    const asset = await server.admin.post('/assets/assets/', newAsset(name, { is_active }));
    const session = { user: name, user_id: user.id, asset: name, asset_id: asset.id, is_finished: true };
    const record = (values = {}) =>
      server.asSystem((context) =>
        context.records('sessions').insert({ ...session, date_start: Date.now() - age * DAY, ...values }),
      );
    if (age !== undefined) record();
    if (name === 'recent') record({ user: 'former name', asset: 'former name', date_start: Date.now() - DAY });
    if (name !== 'gone') continue;
    await server.admin.delete(`/users/users/${user.id}/`);
    await server.admin.delete(`/assets/assets/${asset.id}/`);
  }
});

// Looking up a role by its name takes seconds on a page with a chart and a grid.
const card = async (title: string | RegExp) =>
  within((await screen.findByText(title, { selector: 'section > h2' })).parentElement);
const entries = async (title: string) =>
  (await card(title)).getAllByText(/./, { selector: 'li *:last-child' }).map((item) => item.parentElement.textContent);
const linksIn = async (title: string | RegExp) =>
  (await card(title)).queryAllByText<HTMLAnchorElement>(/./, { selector: 'a' });

test.each([
  ['week', [['recent'], ['off', 'off-recent'], ['earlier', 'never']]],
  ['month', [['earlier', 'recent'], ['off', 'off-recent'], ['never']]],
])("a %s's slices add up, and each leads to exactly its own rows", async (period, assets) => {
  await openConsole(`/dashboard?period=${period}`);
  const users = assets.with(2, ['Administrator', ...assets[2]]);
  for (const [title, path, slices] of [
    ['Users', '/users/users/', users],
    ['Assets', '/assets/assets/', assets],
  ] as const) {
    const expected = ['With sessions', 'Deactivated', 'No sessions'].map((slice, at) => slice + slices[at].length);
    await waitFor(async () => expect(await entries(title)).toEqual(expected));
    expect(slices.flat()).toHaveLength((await server.admin.get(path)).length);
    const opened = await Promise.all((await linksIn(title)).map(({ search }) => server.admin.get(path + search)));
    expect(opened.map((rows) => rows.map((row) => row.name ?? row.hostname))).toEqual(slices);
  }
  await userEvent.click((await linksIn(period === 'week' ? 'Users' : 'Assets'))[2]);
  await screen.findByText(period === 'week' ? '3 records' : '1 record');
  expect(await screen.findByText(/^Activity: No sessions in/)).toBeInTheDocument();
});

test.each([
  [/Busiest users/, 'User'],
  [/Busiest assets/, 'Asset'],
])('%s opens the sessions that it counts, also those under a former name', async (title, label) => {
  await openConsole('/dashboard');
  const [first] = await linksIn(title);
  expect(first.closest('li')).toHaveTextContent(/^1recent.*2$/);
  await userEvent.click(first);
  await screen.findByText('2 records');
  expect(await screen.findByText(new RegExp(`^${label}: recent`))).toBeInTheDocument();
});

test('a day of the chart opens the sessions that it counts, and Back keeps the period', async () => {
  const days = () => screen.queryAllByLabelText(/^\d\d-\d\d, Sessions/);
  await openConsole('/dashboard');
  await until(() => expect(days()).toHaveLength(7));
  await click('radio', '30 days');
  await until(() => expect(days()).toHaveLength(30));
  expect(days().at(-2)).toHaveAccessibleName(/Sessions 2/);
  await click(days().at(-2));
  await see('2 records');
  history.back();
  await until(() => expect(days()).toHaveLength(30));
});

test('a user cannot ask which of their assets others have connected to', async () => {
  const user = await server.signIn('never');
  expect((await user.send('GET', '/perms/users/assets/?activity=used_week')).status).toBe(400);
});

test("a core's overlapping figures add up, and open only what its lists can pick", async () => {
  giveCoreZone('Pacific/Kiritimati');
  const tomorrow = DateTime.local({ zone: 'Pacific/Kiritimati' }).plus({ days: 1 }).startOf('day');
  const figures = {
    total_count_users: 21,
    dates_total_count_active_users: 11,
    dates_total_count_disabled_users: 1,
    dates_total_count_inactive_users: 10,
    // Sessions on hosts that have been renamed or deleted since.
    total_count_assets: 5,
    dates_total_count_active_assets: 7,
    dates_total_count_disabled_assets: 2,
    dates_total_count_inactive_assets: 0,
    dates_metrics_date: [tomorrow.toFormat('MM-dd')],
    dates_login_times_top10_users: [{ user: 'Pat(pat)', user_id: 'any', total: 1 }],
  };
  tapRequests((request, send) => {
    if (request.url.includes('/index/')) return Promise.resolve(Response.json(figures));
    if (!request.url.includes('/settings/public/')) return undefined;
    return send(request).then(async (answer) =>
      Response.json({ data: { ...(await answer.json()).data, GATEHOUSE: undefined } }),
    );
  });
  await openConsole('/dashboard');
  await waitFor(async () => expect(await entries('Users')).toEqual(['With sessions11', 'No sessions10']));
  expect(await entries('Assets')).toEqual(['With sessions5', 'No sessions0']);
  expect((await card('Users')).getByText('Deactivated, counted above: 1')).toBeInTheDocument();
  expect(await linksIn('Users')).toEqual([]);
  const queryOf = (link: HTMLElement) => Object.fromEntries(new URL((link as HTMLAnchorElement).href).searchParams);
  expect((await linksIn('Assets')).map(queryOf)).toEqual([{ is_active: 'false' }]);

  const day = await screen.findByLabelText(/^\d\d-\d\d, Sessions/);
  expect(queryOf(day).date_start).toBe(tomorrow.toJSDate().toISOString());
  const busiest = queryOf(await screen.findByText('Pat'));
  expect(busiest.user).toBe('Pat(pat)');
  expect(Math.round((Date.now() - Date.parse(busiest.date_start)) / 3_600_000)).toBe(168);
});

test('an empty organisation gets first steps, until it has granted something', async () => {
  const { api, open } = await newOrganisation();
  await open('/dashboard');
  await click('link', 'Add a host');
  await heading('Add a host');
  await api.post('/assets/assets/', newAsset('first'));
  await open('/dashboard');
  await find('link', 'Grant access');
  const done = () =>
    all('listitem')
      .map(textOn)
      .filter((step) => step.includes('Done'));
  await until(() => expect(done()).toEqual([expect.stringMatching(/^Add a host/)]));
  await api.post('/perms/asset-permissions/', { name: 'first' });
  await reload();
  await see('Busiest users');
  expect(textOn()).not.toContain('First steps');
});
