import { createStore } from '@store/store';
import { tapRequests } from '@testing/console';
import { eventually } from '@testing/server';
import { type Place, startTransfer, type Transfer } from '@testing/transfer';
import { applyEdits } from './applyEdits';
import { sendPatches } from './patching';
import { undoing } from './undo';

const ASSETS = '/assets/assets/';

let transfer: Transfer;
let place: Place;
let labels: Record<string, string>;
let ids: string[];
beforeAll(async () => void (transfer = await startTransfer()));
beforeEach(async () => {
  place = await transfer.inNewOrganisation();
  const made = await place.api.post(
    '/assets/labels/',
    ['web', 'db', 'pci'].map((value) => ({ name: 'role', value })),
  );
  labels = Object.fromEntries(made.map(({ id, value }) => [value, id]));
  const assets = [
    { hostname: 'a', labels: [labels.web], protocols: ['ssh/22'], comment: 'first' },
    { hostname: 'b', labels: [labels.db], protocols: ['rdp/3389', 'ssh/22'], is_active: false },
  ];
  ids = (
    await place.api.post(
      ASSETS,
      assets.map((asset) => ({ ...asset, ip: '192.0.2.1', platform: 'Linux' })),
    )
  ).map(({ id }) => id);
});

const apply = (field: string, value, way?, chosen = ids) =>
  applyEdits(place.send, 'assets', chosen, [{ field, value, way, metadata: { type: way ? 'list' : 'string' } }], {
    signal: new AbortController().signal,
  });
const stored = async (field: string) => (await place.api.get(ASSETS)).map((asset) => asset[field]);

test('adding to a list keeps what each record had, and touches no other field', async () => {
  await apply('labels', [labels.pci], 'add');
  expect((await stored('labels')).map((held) => held.sort())).toEqual([
    [labels.web, labels.pci].sort(),
    [labels.db, labels.pci].sort(),
  ]);
  expect([await stored('is_active'), await stored('comment')]).toEqual([
    [true, false],
    ['first', ''],
  ]);
  await apply('labels', [labels.web, labels.pci], 'remove');
  expect(await stored('labels')).toEqual([[], [labels.db]]);
  await apply('labels', [labels.web], 'replace');
  expect(await stored('labels')).toEqual([[labels.web], [labels.web]]);
});

test('adding a protocol that a host has changes its port', async () => {
  await apply('protocols', ['rdp/3390'], 'add');
  expect(await stored('protocols')).toEqual([
    ['ssh/22', 'rdp/3390'],
    ['rdp/3390', 'ssh/22'],
  ]);
});

test('each record has its own outcome', async () => {
  const outcomes = await apply('protocols', ['ssh/22'], 'remove', [...ids, 'gone']);
  expect([...outcomes.values()].map(({ error }: any) => error?.status)).toEqual([400, undefined, 404]);
  expect(await stored('protocols')).toEqual([['ssh/22'], ['rdp/3389']]);
});

test('an outage marks every record that was not written, and nothing more is sent', async () => {
  const patches = Array.from({ length: 250 }, (_, index) => ({ id: `${index}`, before: {}, after: { comment: 'x' } }));
  const requests = tapRequests(() => Promise.resolve(new Response('Bad gateway', { status: 502 })));
  const statuses = [];
  await sendPatches(place.send, 'assets', patches, (_, error: any) => statuses.push(error?.status));
  expect([statuses, requests.map(({ method }) => method)]).toEqual([Array(250).fill(502), ['PATCH', 'GET']]);
});

test('undoing restores each old value, but not over a later change', async () => {
  const patches = [...(await apply('comment', 'bulk')).values()].map(({ patch }) => patch);
  await place.api.patch(`${ASSETS}${ids[1]}/`, { comment: 'later' });
  const notify = jest.fn();
  const tools = { dispatch: createStore().dispatch, send: place.send, notify, t: (...given) => given, loadTexts() {} };
  undoing(tools as any, 'assets', patches)();
  await eventually(() =>
    expect(notify).toHaveBeenCalledWith({
      intent: 'warning',
      text: ['transfer:undo.changedSince', { done: 1, total: 2 }],
    }),
  );
  expect(await stored('comment')).toEqual(['first', 'later']);
});
