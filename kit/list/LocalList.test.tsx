import type { ReactNode } from 'react';
import { openConsole } from '@testing/screens';
import { click, enter, find, palette, press, rows, see, tick } from '@testing/user';
import { LocalList } from './LocalList';
import { matchRows } from './local/rows';

let mockPage: () => ReactNode;
jest.mock('../../features/assets/labels/screens', () => ({ __esModule: true, default: { list: () => mockPage() } }));

const columns = [
  { field: 'name', title: 'list.rows', text: ({ name }) => name, isSortable: true },
  {
    field: 'size',
    title: 'list.pages',
    text: ({ size }) => `${size} B`,
    sortBy: ({ size }) => size,
    isSearched: false,
  },
] as const;
const keyOf = ({ name }) => name;
const shared = { id: 'local', columns, keyOf, empty: 'list.empty' } as const;

test('an array is searched, sorted and acted on, and its columns are kept in tableConfig', async () => {
  const items = [
    { name: 'web-10', size: 5 },
    { name: 'db-1', size: 300 },
    { name: 'web-2', size: 40 },
  ];
  const run = jest.fn();
  const commandsFor = (some) => [{ id: 'end', title: 'End', keys: 'e', run: () => run(some.map(keyOf)) }];
  mockPage = () => (
    <>
      <h1>Local</h1>
      <LocalList {...shared} rows={items} commandsFor={commandsFor} isSelectable />
    </>
  );
  await openConsole('/assets/labels');
  await rows('web-10', 'db-1', 'web-2');
  await click('button', 'Rows, press to sort');
  await rows('db-1', 'web-2', 'web-10');
  await click('button', 'Pages, press to sort');
  await rows('web-10', 'web-2', 'db-1');
  await tick('db-1');
  await enter(await find('textbox', 'Search'), '0');
  await rows('web-10');
  await press('{Escape}xe');
  expect(run).toHaveBeenCalledWith(['db-1', 'web-10']);
  expect(location.search).toBe('');

  await palette('Choose columns');
  await click('checkbox', 'Pages');
  expect(JSON.parse(localStorage.getItem('tableConfig')).local.showColumns).toEqual(['name', 'actions']);
});

test('keys act on the row that was clicked, whatever characters its key holds', async () => {
  const items = [{ name: "a<'b" }, { name: 'a&lt;&#39;b' }];
  const run = jest.fn();
  const commandsFor = (some) => [{ id: 'end', title: 'End', keys: 'e', run: () => run(some.map(keyOf)) }];
  mockPage = () => (
    <>
      <h1>Local</h1>
      <LocalList {...shared} rows={items} commandsFor={commandsFor} />
    </>
  );
  await openConsole('/assets/labels');
  for (const { name } of items) {
    (await find('gridcell', name)).focus();
    await press('e');
    expect(run).toHaveBeenLastCalledWith([name]);
  }
});

test("a function's rows are read in pages, and a failure can be tried again", async () => {
  const items = Array.from({ length: 17 }, (_, index) => ({ name: `row-${index}`, size: index }));
  const read = jest.fn(async ({ offset, limit, ...view }) => {
    const matches = matchRows(items, columns, view as any);
    return { count: matches.length, results: matches.slice(offset, offset + limit) };
  });
  read.mockRejectedValueOnce(new Error('The worker has gone'));
  mockPage = () => (
    <>
      <h1>Local</h1>
      <LocalList {...shared} rows={read} />
    </>
  );
  await openConsole('/assets/labels');
  await see('The worker has gone');
  await click('button', /again|Retry/);
  await see('17 records');
  await press(']');
  await rows('row-15', 'row-16');
  await enter(await find('textbox', 'Search'), 'row-3');
  await rows('row-3');
});
