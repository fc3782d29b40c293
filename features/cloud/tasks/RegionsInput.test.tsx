import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';

const { admin } = server;
const TASKS = '/xpack/cloud/sync-instance-tasks/';
const attrs = { access_key_id: 'KEY', access_key_secret: 'secret', api_endpoint: 'http://127.0.0.1:1' };

async function openTask(name: string, answer: object, status: number) {
  const account = await admin.post('/xpack/cloud/accounts/', { name, provider: 'aws_international', attrs });
  const [node] = await admin.get('/assets/nodes/');
  const task = { name, account: account.id, regions: ['us-gov-west-1'], node: node.id, is_periodic: false };
  const { id } = await admin.post(TASKS, task);
  const reply = async () => Response.json(answer, { status });
  tapRequests(({ url }) => (url.includes('/cloud/regions/') ? reply() : undefined));
  await openConsole(`/xpack/cloud/sync-instance-tasks/${id}/update`);
  await userEvent.click(await screen.findByRole('combobox', { name: /^Regions/ }));
  return async (regions: string[]) => {
    await userEvent.keyboard('{Control>}{Enter}{/Control}');
    await waitFor(async () => expect((await admin.get(`${TASKS}${id}/`)).regions).toEqual(regions));
  };
}

test('a region can be typed when the cloud refuses to list them', async () => {
  const expectSaved = await openTask('Refused', { error: 'UnauthorizedOperation' }, 400);
  await screen.findByRole('option', { name: /you can type a region.*UnauthorizedOperation/ });
  await userEvent.keyboard('US-GOV-EAST-1');
  await userEvent.click(screen.getByRole('option', { name: 'Use “us-gov-east-1”' }));
  await expectSaved(['us-gov-west-1', 'us-gov-east-1']);
});

test('Enter takes a listed region before what was typed, and never text that is no region', async () => {
  const expectSaved = await openTask('Listed', { regions: [{ id: 'eu-central-1', name: 'eu-central-1' }] }, 200);
  await screen.findByRole('option', { name: 'eu-central-1' });
  await userEvent.keyboard('central{Enter}ap-east-2{Enter}a.b');
  expect(screen.getByRole('listbox')).toHaveTextContent(/^No(thing)? match[^“]*$/);
  await expectSaved(['us-gov-west-1', 'eu-central-1', 'ap-east-2']);
});

test("an AWS account's form asks for the region that lists the others", async () => {
  await openConsole('/xpack/cloud/account/create?provider=aws_international');
  expect(await screen.findByRole('textbox', { name: 'Region' })).toHaveAccessibleDescription(/GovCloud/);
});
