import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';

const UNKNOWN = /It is unknown whether this went through/;
const lost = () => Promise.reject(new TypeError('Failed to fetch'));
const gateway = (status: number) => async () => new Response('<h1>Bad gateway</h1>', { status });
const save = () => userEvent.click(screen.getByRole('button', { name: 'Save' }));
const groupsNamed = (name: string) => server.admin.get(`/users/groups/?name=${name}`);

async function typeGroup(name: string) {
  await openConsole('/users/groups/create');
  await userEvent.type(await screen.findByRole('textbox', { name: 'Name' }), name);
}

test.each([
  ['dropped', lost],
  ['502', gateway(502)],
  ['504', gateway(504)],
])('a record that was created behind a lost answer (%s) is reported as created', async (name, answer) => {
  await typeGroup(name);
  tapRequests((request, send) => (request.method === 'POST' ? send(request).then(answer) : undefined));
  await save();
  await screen.findByText(`Created ${name}`);
  expect(await groupsNamed(name)).toHaveLength(1);
});

test('an older record of the same name is not taken for the new one', async () => {
  await server.admin.post('/users/groups/', { name: 'older' });
  await typeGroup('older');
  tapRequests((request, send) => (request.method === 'POST' ? send(request).then(lost) : undefined));
  await save();
  expect(await screen.findByText('It was not created.')).toBeInTheDocument();
});

test('when the server cannot be looked at the outcome is unknown, and saving again makes no second record', async () => {
  await typeGroup('once');
  let isDown = true;
  const seen = tapRequests((request, send) => (isDown ? send(request).then(lost) : undefined));
  await save();
  await screen.findByText(UNKNOWN);
  expect(screen.queryByText('It was not created.')).toBeNull();
  isDown = false;
  await save();
  await screen.findByText('Created once');
  expect(seen.filter(({ method }) => method === 'POST')).toHaveLength(1);
});

test('a server that a gateway gave up on may still be at work', async () => {
  await typeGroup('slow');
  tapRequests((request) => (request.method === 'POST' ? gateway(504)() : undefined));
  await save();
  await waitFor(() => expect(screen.getAllByText(UNKNOWN)).not.toHaveLength(0));
});
