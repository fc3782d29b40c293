import userEvent from '@testing-library/user-event';
import { tapRequests } from '@testing/console';
import { navigate, newOrganisation, reload, settled } from '@testing/screens';
import { newAsset } from '@testing/server';
import * as user from '@testing/user';
import { all, click, confirm, find, palette, pointAt, press, row, rows, see, until } from '@testing/user';

const hostname = (number: number) => `host-${String(number).padStart(2, '0')}`;
const hosts = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    newAsset(hostname(index + 1), { ip: `10.0.${(index + 1) >> 8}.${(index + 1) % 256}`, is_active: index !== 0 }),
  );

let api, open;
beforeEach(async () => ({ api, open } = await newOrganisation()));

test('filter, sort and page live in the address, and go into the very first request after Back or a reload', async () => {
  await api.post('/assets/assets/', hosts(40));
  await open('/assets/assets');
  await press('/');
  await userEvent.paste('active');
  await click('option', 'Filter by Active…');
  await click('option', 'Active: Yes');
  await click('button', 'Hostname, press to sort');
  await click('button', 'Hostname, sorted ascending');
  await find('button', /^Hostname, sorted descending/);
  await click('button', '3');
  const lastPage = [10, 9, 8, 7, 6, 5, 4, 3, 2].map(hostname);
  await rows(...lastPage);

  await click('link', 'host-04');
  await see('host-04', () => document.querySelector('h1'));
  await press('{Backspace}');
  await rows(...lastPage);

  const seen = tapRequests();
  await reload();
  await rows(...lastPage);
  const reads = seen.filter(({ method, url }) => method === 'GET' && url.pathname === '/api/v1/assets/assets/');
  expect(reads.map(({ url }) => Object.fromEntries(url.searchParams))).toEqual([
    { is_active: 'true', order: '-hostname', offset: '30', limit: '15', display: '1', draw: '1' },
  ]);
});

test('a filter on the address is exact, and one that the server lacks is an error', async () => {
  await api.post('/assets/assets/', hosts(12));
  await open('/assets/assets');
  await press('/');
  await userEvent.paste('10.0.0.1');
  await click('option', 'Address: 10.0.0.1');
  await rows('host-01');

  // A core ignores the key and answers with everything.
  tapRequests((request, send) =>
    request.url.includes('owner=me')
      ? send(request.url.replace('owner=me&', ''), { headers: request.headers })
      : undefined,
  );
  await open('/assets/assets?owner=me');
  await see('This list has no filter named "owner"');
  await rows();
});

test('deleting the last row of the last page goes back a page, and a failure names its cause', async () => {
  await api.post('/assets/assets/', hosts(16));
  let isHeld = true;
  tapRequests(({ method }) =>
    isHeld && method === 'DELETE'
      ? Promise.resolve(Response.json({ detail: 'Under legal hold' }, { status: 403 }))
      : undefined,
  );
  await open('/assets/assets?page=2');
  await row('host-16');
  await press('j{Delete}');
  await confirm('host-16');
  await see('Under legal hold');
  isHeld = false;
  await press('{Delete}');
  await confirm('host-16');
  await row('host-01');
  await see('15 records');
  expect(location.search).not.toContain('page=');
});

describe('in the root organisation', () => {
  async function switchToRoot() {
    await palette(['Switch to All organisations', 'All organisations']);
    await find('combobox', 'Organisation: All organisations');
    await settled();
  }

  test('creating and editing say why they cannot be done', async () => {
    await api.post('/assets/labels/', { name: 'rooted', value: 'x' });
    await open('/assets/labels');
    await switchToRoot();
    navigate('/assets/labels?name=rooted');
    await rows('rooted');
    expect(await find('button', 'Create')).toHaveAccessibleDescription('Switch to one organisation first.');
    await pointAt('rooted');
    await press('{Control>}k{/Control}');
    expect(await find('option', /^Clone/)).toHaveAttribute('aria-disabled', 'true');
    expect(await find('option', /^Delete/)).toHaveAttribute('aria-disabled', 'false');
  });

  test('a page offers Delete only if its record belongs to none', async () => {
    const label = await api.post('/assets/labels/', { name: 'kept', value: 'x' });
    const platform = await api.post('/assets/platforms/', { name: 'Shared', base: 'Linux' });
    const deleteOn = async (path: string, name: string) => {
      navigate(path);
      await see(name, () => document.querySelector('h1'));
      return find('button', 'Delete');
    };
    await open('/404');
    expect(await deleteOn(`/assets/labels/${label.id}`, 'kept')).not.toHaveAttribute('aria-disabled', 'true');
    navigate('/assets/labels');
    await user.heading('Labels');
    await switchToRoot();
    const refused = await deleteOn(`/assets/labels/${label.id}`, 'kept');
    expect(refused).toHaveAttribute('aria-disabled', 'true');
    expect(refused).toHaveAccessibleDescription('Switch to one organisation first.');
    expect(await deleteOn(`/assets/platforms/${platform.id}`, 'Shared')).not.toHaveAttribute('aria-disabled', 'true');
  });
});

test('a pasted column filters a list and fills a picker, and its misses are named', async () => {
  await api.post('/assets/assets/', [
    ...hosts(70),
    ...[1, 2, 10].map((last) => newAsset(`web-${last}`, { ip: `192.0.2.${last}` })),
  ]);
  const pages = () => all('navigation', 'Pages')[0];
  await open('/assets/assets');
  await press('/');
  await userEvent.paste([...hosts(60).map(({ ip }) => ip), 'WEB-10', 'nowhere'].join('\r\n'));
  await see('1 value was not found: nowhere');
  await see('61 records', pages);
  // Too many for the address, which holds a key to this tab's storage.
  const [key] = /~[\w-]+/.exec(decodeURIComponent(location.search));
  expect(sessionStorage.getItem(`pastedIds${key}`).split(',')).toHaveLength(61);
  sessionStorage.setItem('pastedIds~earlier', sessionStorage.getItem(`pastedIds${key}`));
  await open('/assets/assets?ids=~earlier');
  await see('61 records', pages);
  await open('/assets/assets?ids=~elsewhere');
  await find('button', 'Clear the filters');
  await rows();

  navigate('/perms/asset-permissions/create');
  await click(await user.input('assets'));
  await userEvent.paste('192.0.2.1，192.0.2.2\n192.0.2.99');
  await see('1 value was not found: 192.0.2.99');
  const assets = await user.field('assets');
  await until(() => expect(all('button', /^Remove/, assets)).toHaveLength(2));
  await see(/web-1\W+192\.0\.2\.1\W*web-2\W+192\.0\.2\.2/, assets);
});

test('a run over every match can be stopped, names its failures, and is finished by a retry', async () => {
  const many = Array.from({ length: 400 }, (_, index) => newAsset(`host-${String(index).padStart(4, '0')}`));
  const made = await api.post('/assets/assets/', [...many, newAsset('bystander')]);
  let release: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  let isLocked = true;
  tapRequests(async (request, send) => {
    const body = await request.clone().text();
    if (body.includes(made[200].id)) await held;
    return isLocked && body.includes(made[7].id)
      ? Response.json({ detail: 'It is locked.' }, { status: 400 })
      : send(request);
  });
  await open('/assets/assets?search=host-');
  await row('host-0000');
  await press('{Control>}aa{/Control}');
  await see('400 selected', await find('group', 'Selected rows'));
  await palette('Deactivate');
  await confirm('Deactivate 400 records?');
  const run = await user.dialog();
  await see('199 of 400 done, 1 failed', run);
  await click('button', 'Stop');
  release();
  await see('299 of 400 done, 1 failed, 100 to go', run);
  expect(all('listitem').map(user.textOn)).toEqual(['host-0007 · 192.0.2.1 It is locked.']);
  isLocked = false;
  await click('button', 'Try the remaining 101');
  await see('Deactivated 400 records');
  expect(await api.get('/assets/assets/?is_active=true')).toMatchObject([{ hostname: 'bystander' }]);
});
