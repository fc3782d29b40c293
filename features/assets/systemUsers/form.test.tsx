import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';
import { fill } from '@testing/user';

test('a Kubernetes system user saves on a core, which refuses the empty username that it returns', async () => {
  const path = '/assets/system-users/';
  const { id } = await server.admin.post(path, { name: 'cluster', protocol: 'k8s', token: 'abc', auto_push: false });
  await server.admin.patch(`${path}${id}/`, { sudo: '' });
  const before = await server.admin.get(`${path}${id}/`);
  tapRequests(async (request, send) =>
    request.method === 'PUT' && (await request.clone().json()).username === ''
      ? Response.json({ username: ['Automatic login needs one.'] }, { status: 400 })
      : send(request),
  );
  await openConsole(`${path}${id}/update`);
  await fill({ comment: 'edited' });
  await userEvent.click(screen.getByRole('button', { name: 'Save' }));
  await screen.findAllByText('Saved cluster');
  // An emptied field that has a default is still sent, or it would fall back to that.
  expect(await server.admin.get(`${path}${id}/`)).toEqual({
    ...before,
    sudo: '',
    comment: 'edited',
    date_updated: expect.any(String),
  });
});
