import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { addAccess, confirmation, poseAsCore, runCommand } from '@testing/access';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';

const { admin } = server;

const pathsOf = async ({ id }) => (await admin.get(`/assets/assets/${id}/`)).nodes_display;

async function tick(path: string, { hostname }) {
  await openConsole(path);
  await userEvent.click(await screen.findByRole('checkbox', { name: new RegExp(`^Select ${hostname}\\b`) }));
}

const accept = async (dialog: HTMLElement) => userEvent.click(within(dialog).getAllByRole('button').at(-2));

test.each(['the embedded server', 'a core'])('on %s a host of a child node leaves the parent', async (kind) => {
  const { n, db, prod, both } = await addAccess();
  if (kind === 'a core') poseAsCore();
  await tick(`/assets/assets?node=${prod.id}`, db);
  await runCommand('Remove from the node');
  const dialog = await confirmation();
  expect(dialog).toHaveTextContent(`/Default/prod${n}/data${n} → /Defaultdb${n}`);
  expect(dialog).toHaveTextContent(`2 people lose access as deploy${n}${both}`);
  await accept(dialog);
  expect(await screen.findAllByText(`Removed db${n} from /Default/prod${n}`)).not.toEqual([]);
  expect(await pathsOf(db)).toEqual(['/Default']);
});

test('a host cannot leave the root, and is told so', async () => {
  const { n, db } = await addAccess();
  const [root] = await admin.get('/assets/nodes/?key=1');
  await tick(`/assets/assets?node=${root.id}`, db);
  await runCommand('Remove from the node');
  expect(await screen.findAllByText(/cannot leave \/Default, as every asset lies under the root/)).not.toEqual([]);
  expect(await pathsOf(db)).toEqual([`/Default/prod${n}/data${n}`]);
});

test('moving a host shows both paths and who gains', async () => {
  const { n, spare, both } = await addAccess();
  await tick(`/assets/assets?node=${spare.nodes[0]}`, spare);
  await runCommand('Move to a node', `prod${n}/data${n}`);
  const dialog = await confirmation();
  expect(dialog).toHaveTextContent(`/Default/lab${n} → /Default/prod${n}/data${n}`);
  expect(dialog).toHaveTextContent(`2 people gain access as deploy${n}${both} spare${n}`);
});

test('moving a node shows who loses the hosts below it, and never puts it into itself', async () => {
  const { n, db, both } = await addAccess();
  await openConsole(`/assets/assets?node=${db.nodes[0]}`);
  await screen.findByRole('treeitem', { selected: true });
  await runCommand('Move node', `prod${n}/data${n}`);
  expect(await screen.findAllByText(/cannot be moved into itself/)).not.toEqual([]);
  await runCommand('Move node', `/Default/lab${n}`);
  const dialog = await confirmation();
  expect(dialog).toHaveTextContent(`/Default/prod${n}/data${n} → /Default/lab${n}/data${n}`);
  expect(dialog).toHaveTextContent(`2 people lose access as deploy${n}${both} db${n}`);
  await accept(dialog);
  await waitFor(async () => expect(await pathsOf(db)).toEqual([`/Default/lab${n}/data${n}`]));
});

test.each(['the embedded server', 'a core'])('on %s a node is dragged, and a bad drop is told why', async (kind) => {
  const { n, db, both } = await addAccess();
  await admin.post('/assets/nodes/', { full_value: `spare${n}/DATA${n}` });
  if (kind === 'a core') poseAsCore();
  await openConsole(`/assets/assets?node=${db.nodes[0]}`);
  await screen.findByRole('treeitem', { selected: true });
  const drag = async (from: string, to: string) => {
    const itemOf = (name: string) => screen.findByRole('treeitem', { name: new RegExp(`^${name} `) });
    const dataTransfer = { setData() {} };
    fireEvent.dragStart(await itemOf(from), { dataTransfer });
    fireEvent.dragOver(await itemOf(to), { dataTransfer });
    fireEvent.drop(await itemOf(to), { dataTransfer });
  };
  await drag('Default', `lab${n}`);
  expect(await screen.findAllByText('The root node cannot be moved.')).not.toEqual([]);
  await drag(`prod${n}`, `data${n}`);
  expect(await screen.findAllByText(/cannot be moved into itself or below itself/)).not.toEqual([]);
  await drag(`data${n}`, `spare${n}`);
  expect(await screen.findAllByText(new RegExp(`spare${n} has a node called "data${n}" already`))).not.toEqual([]);
  await drag(`data${n}`, `lab${n}`);
  const dialog = await confirmation();
  expect(dialog).toHaveTextContent(`2 people lose access as deploy${n}${both} db${n}`);
  expect(await pathsOf(db)).toEqual([`/Default/prod${n}/data${n}`]);
  await accept(dialog);
  await waitFor(async () => expect(await pathsOf(db)).toEqual([`/Default/lab${n}/data${n}`]));
});

test('a bulk edit that leaves no node names the root, and asks about the loss', async () => {
  const { n, db, prod, both } = await addAccess();
  await tick(`/assets/assets?node=${prod.id}`, db);
  await runCommand('Update selected');
  await userEvent.click(await screen.findByRole('checkbox', { name: 'Nodes' }));
  await userEvent.click(screen.getByRole('radio', { name: /^Replace/ }));
  const table = screen.getByRole('table');
  await waitFor(() => expect(table).toHaveTextContent(new RegExp(`/Default/prod${n}/data${n} → /Default$`)));
  await userEvent.click(screen.getByRole('button', { name: 'Apply' }));
  const dialog = await confirmation();
  expect(dialog).toHaveTextContent(`2 people lose access as deploy${n}${both} db${n}`);
  await accept(dialog);
  await waitFor(async () => expect(await pathsOf(db)).toEqual(['/Default']));
});
