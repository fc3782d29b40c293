import { createStore } from './store';
import {
  addressSeen,
  cursorMoved,
  rowsTicked,
  rowsUnticked,
  selectCursor,
  selectIsTicked,
  selectQuery,
  selectTicks,
  tableClosed,
  tickedRowsRead,
  viewChanged,
} from './tables';

const ticks = (...keys: string[]) => keys.map((key) => ({ key, row: { id: key } }));

test('ticks keep their order and belong to one table, and reading rows again ticks none anew', () => {
  const { dispatch, getState } = createStore();
  dispatch(rowsTicked({ table: 'a', ticks: ticks('9', '__proto__', '1') }));
  dispatch(rowsTicked({ table: 'a', ticks: ticks('9', '5') }));
  dispatch(rowsUnticked({ table: 'a', keys: ['1'] }));
  dispatch(tickedRowsRead({ table: 'a', ticks: [...ticks('1'), { key: '5', row: { id: '5', name: 'new' } }] }));
  expect(selectTicks(getState(), 'a')).toEqual([
    ...ticks('9', '__proto__'),
    { key: '5', row: { id: '5', name: 'new' } },
  ]);
  expect(selectIsTicked(getState(), 'a', '9')).toBe(true);
  expect(selectIsTicked(getState(), 'b', '9')).toBe(false);
});

test('moving the cursor leaves the ticks as they are, and a closed table leaves nothing behind', () => {
  const { dispatch, getState } = createStore();
  dispatch(rowsTicked({ table: 'a', ticks: ticks('1') }));
  const before = selectTicks(getState(), 'a');
  dispatch(cursorMoved({ table: 'a', cursor: { row: '2', field: 'name' } }));
  expect(selectCursor(getState(), 'a')).toEqual({ row: '2', field: 'name' });
  expect(selectTicks(getState(), 'a')).toBe(before);
  dispatch(tableClosed({ table: 'a' }));
  expect(getState().tables).toEqual({});
});

test('a change of view counts before the address shows it, and another address counts at once', () => {
  const { dispatch, getState } = createStore();
  expect(selectQuery(getState(), 'a', 'page=2')).toBe('page=2');
  dispatch(addressSeen({ table: 'a', address: 'page=2' }));
  dispatch(viewChanged({ table: 'a', query: 'page=3' }));
  expect(selectQuery(getState(), 'a', 'page=2')).toBe('page=3');
  expect(selectQuery(getState(), 'a', 'search=web')).toBe('search=web');
});
