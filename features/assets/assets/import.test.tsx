import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { addAccess, confirmation } from '@testing/access';
import { server } from '@testing/console';
import { newOrganisation, openConsole } from '@testing/screens';
import { find, press, rows, see, until } from '@testing/user';

// jsdom has no workers, so the same reader runs here in the page.
jest.mock('../../../kit/transfer/import/readFile', () => ({
  Unreadable: class extends Error {},
  readFile: ({ file, options, readsInventories }) =>
    new Promise((resolve) => {
      const { readHosts } = jest.requireActual('../../../spreadsheets/inventories');
      const { readTable } = jest.requireActual('../../../spreadsheets/reading');
      const read = readsInventories ? readHosts : readTable;
      const reader = new FileReader();
      reader.onload = () =>
        resolve(read(Uint8Array.from(Buffer.from(reader.result as string, 'latin1')), options, file.name));
      reader.readAsBinaryString(file);
    }),
}));

const { admin } = server;

async function preview(path: string, lines: string[] | File) {
  await openConsole(path);
  await screen.findAllByRole('gridcell');
  await userEvent.keyboard('{Shift>}I{/Shift}');
  const dialog = await screen.findByRole('dialog');
  await userEvent.click(within(dialog).getByLabelText('Create or update'));
  if (lines instanceof File) await userEvent.upload(dialog.querySelector<HTMLElement>('[type=file]'), lines);
  else await userEvent.paste(lines.join('\n'));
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
  if (linesFor(n)[1].endsWith(','))
    await userEvent.click(await within(dialog).findByLabelText('Clear the stored values'));
  await waitFor(() => expect(dialog).toHaveTextContent(`1 person loses access as deploy${n}ann${n}(ann${n}) db${n}`));
});

test('pasted rows keep what their empty cells stand for, count them, and offer to clear', async () => {
  const { n, db } = await addAccess();
  await admin.patch(`/assets/assets/${db.id}/`, { comment: 'Zürich', number: '7' });
  const dialog = await preview('/assets/assets', ['hostname\tcomment\tnumber\tvendor', `db${n}\t\t\tAcmé`]);
  await waitFor(() => expect(dialog).toHaveTextContent('2 empty cells keep their stored values.'));
  expect(dialog).toHaveTextContent('Keeps: Zürich');
  expect(dialog).not.toHaveTextContent('is a guess');
  await userEvent.click(within(dialog).getByLabelText('Clear the stored values'));
  await waitFor(() => expect(dialog).toHaveTextContent('2 empty cells will clear their stored values.'));
  await userEvent.keyboard('{Control>}{Enter}{/Control}');
  await waitFor(async () =>
    expect(await admin.get(`/assets/assets/${db.id}/`)).toMatchObject({ comment: '', number: '', vendor: 'Acmé' }),
  );
});

test('a guessed encoding is called a guess, and another can be chosen', async () => {
  await addAccess();
  const bytes = Buffer.from('hostname,ip,platform,comment\nweb,192.0.2.1,Linux,\xa5x\xa5_', 'latin1');
  const dialog = await preview('/assets/assets', new File([bytes], 'hosts.csv'));
  await waitFor(() => expect(dialog).toHaveTextContent(/Windows-1252, is a guess.*For example: ¥x¥_/));
  await userEvent.selectOptions(within(dialog).getByLabelText('Encoding'), 'Big5');
  await waitFor(() => expect(dialog).not.toHaveTextContent('is a guess'));
  expect(within(dialog).getByDisplayValue('台北')).toBeInTheDocument();
});

test('an inventory says what is left out and what is left to do, and shows no password', async () => {
  const { n } = await addAccess();
  const inventory = `[web${n}]
front${n} ansible_host=192.0.2.5 ansible_user=deploy ansible_password=hunter2
here ansible_connection=local
[web${n}:vars]
ansible_ssh_common_args='-J ops@192.0.2.4:2200'`;
  const dialog = await preview('/assets/assets', new File([inventory], 'hosts'));
  await see('Creates the domain 192.0.2.4 with the gateway ops@192.0.2.4:2200');
  expect(dialog).toHaveTextContent('Read as an Ansible inventory (INI)');
  expect(dialog).toHaveTextContent('not reached over SSH or WinRM: here');
  expect(dialog).toHaveTextContent('Passwords and other secrets: ansible_password');
  expect(dialog).toHaveTextContent('each is kept as a label "user"');
  expect(dialog.innerHTML).not.toContain('hunter2');
  await userEvent.keyboard('{Control>}{Enter}{/Control}');
  await find('button', 'Finished');
  expect(dialog).toHaveTextContent('a password or key under Domains: 192.0.2.4');
  const [asset] = await admin.get(`/assets/assets/?search=front${n}`);
  expect(asset).toMatchObject({ nodes_display: [`/Default/web${n}`], domain_display: '192.0.2.4' });
});

test('a sheet’s passwords are left out unseen, and any other column can become labels', async () => {
  await addAccess();
  const dialog = await preview('/assets/assets', ['host,address,Rack,password', 'racked,192.0.2.6,B7,hunter2']);
  await see('Platform: Linux · Protocols: ssh/22');
  expect(dialog).toHaveTextContent('belong to system users, and are left out: password');
  expect(dialog.innerHTML).not.toContain('hunter2');
  await userEvent.selectOptions(within(dialog).getByLabelText('Field for Rack'), 'Label "Rack"');
  await see('Creates the label Rack:B7');
});

test('users pasted under Chinese titles are created by keyboard, without a mail service', async () => {
  await (await newOrganisation()).open('/users/users');
  await press('{Shift>}I{/Shift}');
  await until(async () => expect(await find('button', 'Choose a file')).toHaveFocus());
  await userEvent.paste("姓名\t用户名\t邮箱\r\nO'Brien\tpasted\tpasted@example.test\r\n");
  await see('Cannot sign in until you set a password');
  await press('{Enter}');
  await until(async () => expect(await find('button', 'Finished')).toHaveFocus());
  await press('{Enter}');
  await rows("O'Brien");
});
