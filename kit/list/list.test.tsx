import { screen } from '@testing-library/react';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newAsset } from '@testing/server';
import { all, click, confirm, find, palette, press, rows, see, tick, until } from '@testing/user';

const tickedNames = () =>
  all('checkbox', /^Select /)
    .filter((box: HTMLInputElement) => box.checked)
    .map((box) => box.getAttribute('aria-label').replace('Select ', ''));

test('keys act in order on the plain table, and the grid goes on from there', async () => {
  await server.admin.post('/users/groups/', [{ name: 'plain-a' }, { name: 'plain-b' }, { name: 'plain-c' }]);
  // The plain table draws as many rows as its frame has room for, and the grid waits for it to be painted.
  jest.spyOn(Element.prototype, 'getBoundingClientRect').mockReturnValue({ width: 900, height: 500 } as DOMRect);
  const unpainted: FrameRequestCallback[] = [];
  const frames = jest.spyOn(window, 'requestAnimationFrame').mockImplementation((paint) => unpainted.push(paint));
  await openConsole('/users/groups?search=plain');
  await rows('plain-a', 'plain-b', 'plain-c');
  expect(await find('link', 'plain-a')).toHaveAttribute('href', expect.stringMatching(/^\/ui\/users\/groups\/./));
  await press('jx{ArrowDown}{ArrowDown}xk');
  expect(document.querySelector('.ag-root')).toBeNull();
  expect(tickedNames()).toEqual(['plain-a', 'plain-c']);

  frames.mockRestore();
  for (const paint of unpainted) paint(0);
  await until(() => expect(document.activeElement).toHaveClass('ag-cell'));
  expect(document.activeElement).toHaveTextContent('plain-b');
  await rows('plain-a', 'plain-b', 'plain-c');
  await press('x');
  expect(tickedNames()).toEqual(['plain-a', 'plain-b', 'plain-c']);
});

test('ticks stay after an action and know what it did, Export starts from them, and deleted rows lose theirs', async () => {
  await server.admin.post(
    '/assets/assets/',
    ['kept-a', 'kept-b', 'other'].map((name) => newAsset(name)),
  );
  await openConsole('/assets/assets?search=kept');
  await tick('kept-a', 'kept-b');
  await click('button', 'Remove kept');
  await rows('kept-a', 'kept-b', 'other');
  await click('combobox', 'Search');
  await press('other{Enter}{Escape}');
  await rows('other');
  await palette('Deactivate');
  await confirm('Deactivate 2 records?');
  await see('2 selected');

  await press('{Shift>}E{/Shift}');
  expect(await find('radio', /selected/i)).toBeChecked();
  await click('button', 'Cancel');
  // Only rows that are known to be inactive are offered this.
  await palette('Activate');
  await see('Activated 2 records');

  await press('{Delete}');
  await confirm('kept-b');
  await until(() => expect(screen.queryByRole('group', { name: 'Selected rows' })).toBeNull());
});

test('two tabs that show one table share neither ticks nor cursor', async () => {
  server.asSystem((context) => {
    const session = { user: 'Ann Lee(ann)', asset: 'web-1(192.0.2.1)', system_user: 'root(root)', protocol: 'ssh' };
    context.records('sessions').insert({ ...session, is_finished: true, date_start: Date.now() });
  });
  await openConsole('/terminal/sessions?activeTab=OfflineList');
  await click('checkbox', /^Select /);
  await see('1 selected');
  await click('tab', /^All/);
  await until(() => expect(all('checkbox', /^Select /)).toHaveLength(1));
  expect(tickedNames()).toEqual([]);
});
