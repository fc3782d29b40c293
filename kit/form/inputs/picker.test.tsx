import { screen } from '@testing-library/react';
import { addAccess } from '@testing/access';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';

test('a picked record that was deleted after the form was read shows as such, and not as its id', async () => {
  const { n, ann, team } = await addAccess();
  await server.admin.delete(`/users/users/${ann.id}/`);
  tapRequests((request) =>
    request.method === 'GET' && request.url.includes(`/groups/${team.id}/`)
      ? Promise.resolve(Response.json(team))
      : undefined,
  );
  await openConsole(`/users/groups/${team.id}/update`);
  expect(await screen.findByText('Deleted or unavailable')).toBeInTheDocument();
  expect(screen.getByText(`bob${n}(bob${n})`)).toBeInTheDocument();
  expect(document.body).not.toHaveTextContent(ann.id);
});
