import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { addAccess, confirmation } from '@testing/access';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';

// jsdom has no workers, so the same reader runs here in the page.
jest.mock('../../../kit/transfer/import/readFile', () => ({
  Unreadable: class extends Error {},
  readFile: (file: Blob, options) =>
    new Promise((resolve) => {
      const { readTable } = jest.requireActual('../../../contract/transfer/reading');
      const reader = new FileReader();
      reader.onload = () => resolve(readTable(Uint8Array.from(Buffer.from(reader.result as string)), options));
      reader.readAsText(file);
    }),
}));

const { admin } = server;

async function preview(path: string, lines: string[]) {
  await openConsole(path);
  await screen.findAllByRole('gridcell');
  await userEvent.keyboard('{Shift>}I{/Shift}');
  const dialog = await screen.findByRole('dialog');
  await userEvent.click(within(dialog).getByLabelText('Create or update'));
  await userEvent.paste(lines.join('\n'));
  return dialog;
}

const noteOf = (dialog: HTMLElement, line: number) =>
  within(dialog).getByLabelText(new RegExp(`^nodes.* ${line}$`, 'i'));

test('an import gives each node in full, names an ambiguity, and asks before anybody loses a host', async () => {
  const { n, db, spare, both } = await addAccess();
  for (const path of [`lab${n}/twin`, `prod${n}/twin`]) await admin.post('/assets/nodes/', { full_value: path });
  const dialog = await preview('/assets/assets', [
    'hostname,ip,platform,nodes',
    `fresh,192.0.2.7,Linux,data${n}`,
    `db${n},192.0.2.1,Linux,/`,
    `spare${n},192.0.2.1,Linux,[]`,
    'either,192.0.2.8,Linux,twin',
    'loose,192.0.2.9,Linux,',
  ]);
  await waitFor(() => expect(dialog).toHaveTextContent(`2 people gain access as deploy${n}${both} fresh`));
  expect(noteOf(dialog, 2)).toHaveAccessibleDescription(`/Default/prod${n}/data${n}`);
  expect(noteOf(dialog, 3)).toHaveAccessibleDescription(`/Default/prod${n}/data${n} → /Default`);
  expect(noteOf(dialog, 5)).toHaveAccessibleDescription(
    `"twin" fits more than one: /Default/lab${n}/twin; /Default/prod${n}/twin.`,
  );
  expect(dialog).toHaveTextContent('Goes to the root node, /Default');
  expect(dialog).not.toHaveTextContent('(empty)');

  await userEvent.keyboard('{Control>}{Enter}{/Control}');
  const question = await confirmation();
  expect(question).toHaveTextContent(`2 people lose access as deploy${n}${both} db${n}`);
  const pathsOf = async ({ id }) => (await admin.get(`/assets/assets/${id}/`)).nodes_display;
  expect(await pathsOf(db)).toEqual([`/Default/prod${n}/data${n}`]);
  await userEvent.click(within(question).getByText('Import'));
  await waitFor(async () => expect(await pathsOf(db)).toEqual(['/Default']));
  expect(await pathsOf(spare)).toEqual([`/Default/lab${n}`]);
});

test.each([
  ['/users/users', (n) => ['username,groups', `ann${n},`]],
  ['/users/groups', (n) => ['name,users', `team${n},bob${n}`]],
  ['/perms/asset-permissions', (n) => ['name,users,user_groups', `rule${n},bob${n},`]],
])('an import into %s shows who loses access', async (path, linesFor) => {
  const { n } = await addAccess();
  const dialog = await preview(path, linesFor(n));
  await waitFor(() => expect(dialog).toHaveTextContent(`1 person loses access as deploy${n}ann${n}(ann${n}) db${n}`));
});
