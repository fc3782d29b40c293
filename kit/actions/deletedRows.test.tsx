import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { confirmation } from '@testing/access';
import { server } from '@testing/console';
import { openConsole, settled } from '@testing/screens';
import { palette, press, row, see } from '@testing/user';

/** Ticks some new hosts, and then deletes the second behind the console's back. */
async function tickHosts(prefix: string, count: number) {
  const hosts = await server.admin.post(
    '/assets/assets/',
    Array.from({ length: count }, (_, index) => ({
      hostname: `${prefix}-${index}`,
      ip: '192.0.2.1',
      platform: 'Linux',
    })),
  );
  await openConsole(`/assets/assets?search=${prefix}`);
  // The rows show a moment before their keys are bound, and the second press means more only once the first has.
  await row(`${prefix}-0`);
  await settled();
  await press('{Control>}a{/Control}');
  await see(`${Math.min(count, 15)} selected`);
  if (count > 15) await press('{Control>}a{/Control}');
  await screen.findByText(`${count} selected`);
  await server.admin.send('DELETE', `/assets/assets/${hosts[1].id}/`);
  return hosts[1];
}

async function run(title: string) {
  await palette(title);
  await userEvent.click(within(await confirmation()).getByRole('button', { name: title }));
}

test.each([
  ['few', 3],
  ['many', 102],
])('among %s ticked hosts, one that was deleted is named and the others are deactivated', async (prefix, count) => {
  const deleted = await tickHosts(prefix, count);
  await run('Deactivate');
  await see(`Deactivated ${count - 1} records`);
  await see(`${prefix}-1 · 192.0.2.1 no longer exists, and was left out.`);
  expect(document.body).not.toHaveTextContent(deleted.id);
  expect(await server.admin.get(`/assets/assets/?search=${prefix}&is_active=false`)).toHaveLength(count - 1);
  await screen.findByText(`${count - 1} selected`);
});

test('a deletion counts only what it deleted', async () => {
  await tickHosts('doomed', 3);
  await run('Delete');
  await see('Deleted 2 records');
  expect(await server.admin.get('/assets/assets/?search=doomed')).toEqual([]);
});
