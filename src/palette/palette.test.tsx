import { fireEvent } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { tapRequests } from '@testing/console';
import { newOrganisation, reload, settled } from '@testing/screens';
import { newAsset, newSystemUser, newUser } from '@testing/server';
import { all, click, confirm, dialog, find, heading, palette, press, row, see, until } from '@testing/user';

const textsOf = (selector: string, scope: ParentNode = document) =>
  [...scope.querySelectorAll(selector)].map(({ textContent }) => textContent);
const titles = (scope?: Element) => textsOf('[cmdk-item] > span > span:nth-child(2)', scope);
const highlighted = () => document.querySelector<HTMLElement>('[cmdk-item][data-selected="true"]');
const title = () => document.querySelector('h1');

async function openPalette() {
  await press('{Control>}k{/Control}');
  await until(() => expect(document.activeElement).toHaveAttribute('cmdk-input'));
}

async function type(text: string, meant = text) {
  await userEvent.paste(text);
  await see(meant, highlighted);
}

async function answer(text: string, meant = text) {
  await type(text, meant);
  await press('{Enter}');
}

let api, open;
beforeEach(async () => ({ api, open } = await newOrganisation()));

test('pages and actions are found in either language and by pinyin, and what was used is offered first', async () => {
  await open('/users/groups');
  for (const [text, page] of [
    ['yhgl', 'Users'],
    ['标签', 'Labels'],
    ['zichan', 'Assets'],
  ]) {
    await palette([text, page]);
    await see(page, title);
  }
  await settled();
  await openPalette();
  expect(titles(await find('group', 'Recent'))).toEqual(['Assets', 'Labels', 'Users']);
  await userEvent.paste('yidongdaojiedian');
  await see('Tick a row or move to one first.', await find('option', /Move to a node/));
  await press('{Escape}');
  await palette(['language', '中文']);
  await see('资产', title);
  await palette(['system users', '系统用户']);
  await see('系统用户', title);
});

test('an address finds its own host above longer ones, and an Enter that comes early waits for it', async () => {
  await api.post(
    '/assets/assets/',
    Array.from({ length: 9 }, (_, index) => newAsset(`a${index}`, { ip: `192.0.2.1${index}` })),
  );
  await api.post('/assets/assets/', newAsset('z-exact'));
  await open('/users/groups');
  await openPalette();
  await press('192.0.2.1{Enter}');
  await see('z-exact', title);
});

test('an id finds its record, which opens in a new tab with Ctrl', async () => {
  const host = await api.post('/assets/assets/', newAsset('web'));
  const attrs = { host: '192.0.2.5', port: 3306, database: 'orders' };
  const database = await api.post('/applications/applications/', {
    name: 'orders',
    category: 'db',
    type: 'mysql',
    attrs,
  });
  const opened = jest.spyOn(window, 'open').mockReturnValue(null);
  await open('/users/groups');
  await openPalette();
  await userEvent.paste(database.id);
  await until(() => expect(titles()).toEqual(['orders']));
  await press('{Control>}a{/Control}');
  await type(host.id, 'web');
  await press('{Control>}{Enter}{/Control}');
  await until(() => expect(opened.mock.calls).toEqual([[expect.stringContaining(`/ui/assets/assets/${host.id}`)]]));
  await heading('Groups');
});

test('a late answer does not move the highlight, even when it is an exact match', async () => {
  await api.post('/assets/assets/', newAsset('quokka'));
  await api.post('/users/groups/', [{ name: 'quokka keepers' }, { name: 'quokka watchers' }]);
  let release: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  tapRequests((request, send) =>
    request.url.includes('/assets/assets/?') ? held.then(() => send(request)) : undefined,
  );
  await open('/assets/labels');
  await openPalette();
  await type('quokka', 'quokka keepers');
  await press('{ArrowDown}');
  release();
  await until(() => expect(titles()).toEqual(['quokka keepers', 'quokka watchers', 'quokka · 192.0.2.1']));
  expect(highlighted()).toHaveTextContent('quokka watchers');
});

describe("a record's actions", () => {
  async function actionsOf(name: string) {
    await openPalette();
    await type(name);
    await press('{Tab}');
  }

  test('ask for their arguments, take one back with Backspace, and still confirm', async () => {
    const host = await api.post('/assets/assets/', newAsset('vault-1'));
    const user = await api.post('/users/users/', newUser('paloma', { date_expired: '2090-01-01T00:00:00Z' }));
    const login = await api.post('/assets/system-users/', newSystemUser('deploy'));
    await open('/users/groups');
    await actionsOf('vault-1');
    await answer('grant', 'Grant to a user');
    await answer('paloma');
    await press('{Backspace}');
    await until(() => expect(document.querySelector('[cmdk-input]')).toHaveValue('paloma'));
    await answer('palo');
    await answer('deploy');
    await answer('2089-03-04', 'Mar 4, 2089, 23:59:59');
    await find('alertdialog');
    expect(await api.get('/perms/asset-permissions/')).toEqual([]);
    await confirm(/Let paloma.* connect to this asset\?As deploy/);
    expect(await api.get('/perms/asset-permissions/')).toMatchObject([
      { users: [user.id], assets: [host.id], system_users: [login.id], actions: ['connect'] },
    ]);
  });

  test('add to what it has', async () => {
    const [web, pci] = await api.post('/assets/labels/', [
      { name: 'tier', value: 'web' },
      { name: 'scope', value: 'pci' },
    ]);
    const host = await api.post('/assets/assets/', newAsset('vault-1', { labels: [web.id] }));
    const user = await api.post('/users/users/', newUser('quentin'));
    const group = await api.post('/users/groups/', { name: 'on-call' });
    await open('/404');
    await actionsOf('vault-1');
    await answer('add a label', 'Add a label');
    await answer('pci');
    await see('Labelled vault-1 with scope:pci');
    expect((await api.get(`/assets/assets/${host.id}/`)).labels.sort()).toEqual([web.id, pci.id].sort());

    for (const round of ['joins', 'is a member already']) {
      await actionsOf('quentin');
      await answer('add to a group', 'Add to a group');
      await answer('on-call');
      await confirm('Add this user to on-call?');
      expect([round, (await api.get(`/users/users/${user.id}/`)).groups]).toEqual([round, [group.id]]);
    }
  });

  test('ask the same questions from a button, and an end that is later already stays', async () => {
    await api.post('/perms/asset-permissions/', [
      { name: 'earlier', date_expired: '2089-03-04T12:00:00Z' },
      { name: 'later', date_expired: '2095-01-01T12:00:00Z' },
    ]);
    await open('/perms/asset-permissions');
    await row('later');
    await press('{Control>}a{/Control}');
    await click('button', 'Extend expiry', await find('group', 'Selected rows'));
    await until(() => expect(document.activeElement).toHaveAttribute('cmdk-input'));
    await answer('2092-06-15 12:00', 'Jun 15, 2092');
    await confirm('Extend these 2');
    const rules = await api.get('/perms/asset-permissions/?order=name');
    expect(rules.map(({ date_expired }) => date_expired.slice(0, 10))).toEqual(['2092/06/15', '2095/01/01']);
  });
});

test('its lines are rendered as they come into reach, by scrolling or by any key', async () => {
  const reopen = async () => {
    await press('{Escape}');
    await openPalette();
    await until(() => expect(titles()).toHaveLength(12));
  };
  await open('/users/groups');
  await reopen();
  await press('{End}');
  const usable = textsOf('[cmdk-item]:not([aria-disabled=true])');
  expect(usable.length).toBeGreaterThan(100);
  await see(usable.at(-1), highlighted);
  await reopen();
  await press('{ArrowUp}');
  await see(usable.at(-1), highlighted);
  await reopen();
  await press('{ArrowDown}'.repeat(40));
  await see(usable[40], highlighted);
  await reopen();
  const list = await find('listbox');
  // Twelve lines of 40 px, scrolled to their end.
  Object.defineProperties(list, {
    scrollHeight: { value: 480 },
    clientHeight: { value: 400 },
    scrollTop: { value: 80 },
  });
  fireEvent.scroll(list);
  await until(() => expect(titles().length).toBeGreaterThan(12));
});

describe('the shortcuts', () => {
  test('are listed from the commands, and single keys can be turned off', async () => {
    await open('/users/groups');
    await press('?');
    await see(/CreateC.*Next rowJ.*AssetsGA/, await dialog());
    await click('switch');
    await press('{Escape}');
    await until(() => expect(all('dialog')).toEqual([]));
    await press('c');
    await palette('Labels');
    await heading('Labels');
    history.back();
    await heading('Groups');
  });

  test('can be rebound, but not to a key that is taken, and the second key of a sequence does nothing else', async () => {
    const rebind = async (command: string, keys: string) => {
      const line = [...(await dialog()).querySelectorAll('dt')].find(({ textContent }) => textContent === command);
      line.parentElement.querySelector('button').focus();
      await press(`{Enter}${keys}`);
    };
    await open('/users/groups');
    await press('?');
    await rebind('Create', 'r');
    await see('Those keys already mean "Refresh".');
    await rebind('Create', 'n');
    await rebind('Assets', 'g/');
    await see('That key cannot be a shortcut.');
    await rebind('Assets', 'gk');
    await reload();
    await settled();
    await press('cgk');
    await heading('Assets');
    await settled();
    await press('n');
    await heading('Create asset');
  });
});

test('a page that the list links to as well is offered once', async () => {
  await open('/assets/assets');
  await find('button', 'Create');
  await openPalette();
  await type('Add a host');
  expect(titles().filter((text) => text === 'Add a host')).toHaveLength(1);
});
