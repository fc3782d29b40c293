import { createStore } from './store';
import { pageSizeChanged, tableChanged } from './tableConfig';

const stored = () => JSON.parse(localStorage.getItem('tableConfig'));

beforeEach(() => localStorage.clear());
afterEach(() => jest.restoreAllMocks());

test('settings are stored in the documented form, and come back in a new store', () => {
  const store = createStore();
  store.dispatch(pageSizeChanged(30));
  store.dispatch(tableChanged({ id: 'assets', settings: { showColumns: ['hostname', 'actions'] } }));
  store.dispatch(tableChanged({ id: 'assets', settings: { widths: { ip: 200 } } }));
  expect(stored()).toEqual({
    paginationSize: 30,
    assets: { showColumns: ['hostname', 'actions'], widths: { ip: 200 } },
  });
  expect(createStore().getState().tableConfig).toEqual(store.getState().tableConfig);
});

test.each(['{', 'null', '[]', '{"paginationSize":7,"assets":5}'])('%s means the defaults', (text) => {
  localStorage.setItem('tableConfig', text);
  expect(createStore().getState().tableConfig).toEqual({ paginationSize: 15, tables: {} });
});

test("one tab's change does not undo another's", () => {
  const first = createStore();
  const second = createStore();
  first.dispatch(tableChanged({ id: 'users', settings: { order: ['username'] } }));
  second.dispatch(pageSizeChanged(50));
  expect(stored()).toEqual({ users: { order: ['username'] }, paginationSize: 50 });
});

test('with full storage a change still holds for this visit', () => {
  jest.spyOn(Storage.prototype, 'setItem').mockImplementation(() => {
    throw new DOMException('full', 'QuotaExceededError');
  });
  const store = createStore();
  store.dispatch(pageSizeChanged(100));
  expect(store.getState().tableConfig.paginationSize).toBe(100);
});
