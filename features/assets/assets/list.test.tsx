import userEvent from '@testing-library/user-event';
import { poseAsCore } from '@testing/access';
import { tapRequests } from '@testing/console';
import { newOrganisation, openConsole, reload } from '@testing/screens';
import { newAsset } from '@testing/server';
import {
  all,
  click,
  confirm,
  dialog,
  enter,
  fill,
  find,
  input,
  noDialog,
  palette,
  pick,
  pointAt,
  press,
  row,
  rows,
  save,
  search,
  see,
  textOn,
  tick,
  until,
} from '@testing/user';
import { savedBy } from '@testing/windows';

const ASSETS = '/assets/assets/';

let place: Awaited<ReturnType<typeof newOrganisation>>;
let api: typeof place.api;

const addAssets = (...names: string[]) =>
  api.post(
    ASSETS,
    names.map((name) => newAsset(name)),
  );
const stored = async (read) => (await api.get(ASSETS)).map(read);

/** Holds the matching requests back until `release` is called, which resolves once they are answered. */
function hold(matches: (url: URL) => boolean) {
  let open: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  const answers: Promise<Response>[] = [];
  tapRequests((request, send) => {
    if (!matches(new URL(request.url))) return undefined;
    answers.push(opened.then(() => send(request)));
    return answers.at(-1);
  });
  return {
    asked: () => until(() => expect(answers).not.toEqual([])),
    async release() {
      open();
      await Promise.allSettled(answers.map(async (answer) => (await answer).clone().text()));
    },
  };
}

beforeEach(async () => {
  place = await newOrganisation();
  api = place.api;
});

test('a bulk delete takes only what was ticked, also when an extension strips spm', async () => {
  const node = await api.post('/assets/nodes/', { value: 'web' });
  const names = Array.from({ length: 18 }, (_, index) => `web-${index + 10}`);
  await api.post(
    ASSETS,
    names.map((name) => newAsset(name, { nodes: [node.id] })),
  );
  tapRequests((request, send) =>
    request.url.includes('spm=') ? send(new Request(request.url.replace(/spm=[^&]*&?/, ''), request)) : undefined,
  );
  await place.open(`/assets/assets?node=${node.id}`);
  await tick('web-11');
  await press(']');
  await tick('web-26');
  await click('button', 'Delete', await find('group', 'Selected rows'));
  await confirm(/Delete 2 records\?.*web-11.*web-26/);
  expect(await stored(({ hostname }) => hostname)).toEqual(names.filter((name) => !/11|26/.test(name)));
});

test('rows show while the tree is late, and an old answer does not overwrite a new one', async () => {
  await addAssets('ab', 'ac', 'zz');
  const tree = hold((url) => url.pathname.endsWith('/tree/'));
  await openConsole(`/assets/assets?oid=${place.organisation.id}`);
  await rows('ab', 'ac', 'zz');
  expect(all('treeitem')).toEqual([]);
  await tree.release();
  await find('treeitem');

  jest.restoreAllMocks();
  const first = hold((url) => url.searchParams.get('search') === 'a' && url.searchParams.has('offset'));
  await search('a');
  await first.asked();
  await search('ab');
  await rows('ab');
  await first.release();
  await tick('ab');
  await rows('ab');
});

test('a node is found by typing, renamed, filled from its menu, emptied and deleted', async () => {
  await api.post('/assets/nodes/', { value: 'bulk' });
  const zone = await api.post('/assets/nodes/', { value: 'zone' });
  await api.post(`/assets/nodes/${zone.id}/children/`, { value: 'inner' });
  await addAssets('moved', 'stays');
  const cursor = () => document.querySelector<HTMLElement>('[role=treeitem][data-cursor=true]');
  await place.open('/assets/assets');
  await find('treeitem', /^zone/);
  await press('tzo');
  await see(/^zone 0$/, cursor);
  await press('{ArrowRight}');
  await find('treeitem', /^inner/);
  await press('{ArrowRight}{F2}');
  await enter(await find('textbox', 'Node name'), 'renamed');
  await press('{Enter}');
  await see(/^renamed 0$/, cursor);

  await userEvent.pointer({ target: cursor(), keys: '[MouseRight]' });
  await click('menuitem', /^Move assets to the node/);
  await dialog();
  await tick('moved');
  await save();
  await confirm('/zone/renamed');
  await see(/^renamed 1$/, cursor);
  await click(cursor());
  await rows('moved');
  await reload();
  expect(await find('treeitem', /^renamed/)).toHaveAttribute('aria-selected', 'true');

  await palette('Node details');
  expect(await input('full_value')).toHaveDisplayValue(/\/zone\/renamed$/);
  expect(all('button')).toEqual([]);
  await press('{Escape}');
  await pointAt('moved');
  await palette('Remove from the node');
  await confirm('moved');
  await palette('Delete node');
  await confirm('renamed');
  await rows('moved', 'stays');
  expect(await api.get('/assets/nodes/?search=renamed')).toEqual([]);
});

test('the protocol editor fills usual ports and refuses an impossible one, and hardware details save apart', async () => {
  const { id } = await api.post(ASSETS, newAsset('web', { is_active: false }));
  await place.open(`/assets/assets/${id}/update`);
  await click('button', 'Add a protocol');
  await userEvent.selectOptions(await find('combobox', 'Protocol 2'), 'vnc');
  await enter(await find('textbox', 'ssh port'), '70000');
  await save();
  await see('A port is a number from 1 to 65535.');
  await click('button', 'Remove ssh');
  await save();
  await pointAt('web');
  await palette('Edit hardware details');
  await fill({ cpu_count: 2, cpu_cores: 1 });
  await save();
  await row(/2 core/i);
  expect(await api.get(`${ASSETS}${id}/`)).toMatchObject({ protocols: ['vnc/5901'], is_active: false });
});

test('two admins edit one asset: different fields are both kept, and the same field is asked about', async () => {
  const [{ id }] = await addAssets('web');
  await place.open(`/assets/assets/${id}/update`);
  await enter(await find('textbox', 'ssh port'), '2222');
  await api.patch(`${ASSETS}${id}/`, { comment: 'from A' });
  await save();
  await pointAt('web');
  expect(await api.get(`${ASSETS}${id}/`)).toMatchObject({ comment: 'from A', protocols: ['ssh/2222'] });

  await press('e');
  await fill({ comment: 'from B' });
  await api.patch(`${ASSETS}${id}/`, { comment: 'A again' });
  await save();
  await confirm(/Somebody else changed.*Comment: A again/);
  await rows('web');
  expect(await stored(({ comment }) => comment)).toEqual(['from B']);
});

test("a bulk edit adds a label beside each host's own, and edits and deactivation can be undone", async () => {
  const [web, db] = await api.post(
    '/assets/labels/',
    ['web', 'db', 'pci'].map((value) => ({ name: 'role', value })),
  );
  const [, second] = await api.post(ASSETS, [
    newAsset('first', { labels: [web.id] }),
    newAsset('second', { labels: [db.id], is_active: false }),
  ]);
  const becomes = (read, expected) => until(async () => expect(await stored(read)).toEqual(expected));
  await place.open('/assets/assets');
  await tick('first', 'second');
  await press('{Shift>}U{/Shift}');
  await dialog();
  await find('checkbox', 'Labels');
  expect(await find('button', 'Apply')).toHaveAttribute('aria-disabled', 'true');
  expect(all('checkbox').filter((box: HTMLInputElement) => box.checked)).toEqual([]);
  await click('checkbox', 'Labels');
  await pick('labels', 'pci');
  await see('role:db → role:db, role:pci');
  await save();
  await see('Updated 2 records');
  await becomes(({ labels }) => labels.length, [2, 2]);
  await press('{Control>}z{/Control}');
  await becomes(({ labels }) => labels, [[web.id], [db.id]]);

  await tick('first', 'second');
  await palette('Deactivate');
  await confirm('Deactivate 2 records?');
  await becomes(({ is_active }) => is_active, [false, false]);
  await see('Deactivated first');
  await click(
    'button',
    'Undo',
    all('listitem').find((toast) => textOn(toast).includes('Deactivated first')),
  );
  await becomes(({ is_active }) => is_active, [true, false]);

  await api.patch(`${ASSETS}${second.id}/`, { protocols: ['ssh/22', 'vnc/5901'] });
  await tick('first', 'second');
  await press('{Shift>}U{/Shift}');
  await click('checkbox', 'Protocols', await dialog());
  await click('radio', 'Remove');
  await click('button', 'Apply');
  await until(() =>
    expect(all('row').map(textOn)).toEqual([
      expect.stringMatching(/^first.*Not updated/),
      expect.stringMatching(/^second.*Updated.*→ vnc\/5901/),
    ]),
  );
});

test('from a core the console writes the export itself, the same as the embedded server, and saves no part of one', async () => {
  await addAssets('web-1', 'web-2', 'db-1');
  const startExport = async () => {
    await press('{Shift>}E{/Shift}');
    await until(async () => expect(await find('button', 'Export', await dialog())).toHaveFocus());
  };
  const seen = poseAsCore();
  await place.open('/assets/assets?search=web');
  await rows('web-1', 'web-2');
  await startExport();
  expect(await find('radio', 'All')).toBeDisabled();
  const file = await savedBy(() => press('{Enter}'));
  await noDialog();
  expect(file.match(/\b(web|db)-\d\b/g)).toEqual(['web-1', 'web-2']);
  expect(seen.filter(({ url }) => url.pathname.endsWith(ASSETS) && url.searchParams.has('format'))).toEqual([]);
  const withInstants = (text: string) =>
    text.replace(/\d{4}\/\d\d\/\d\d [\d:]{8} [+-]\d{4}/g, (time) => new Date(time).toISOString());
  expect(withInstants(file)).toBe(withInstants(await api.get(`${ASSETS}?search=web&format=csv`)));

  jest.restoreAllMocks();
  tapRequests(async (request, send) =>
    request.url.includes('limit=500') ? Response.json({ detail: 'Not today.' }, { status: 403 }) : send(request),
  );
  await startExport();
  await press('{Enter}');
  await see(/^No file was saved. Not today.$/, () => all('alert')[0]);
});
