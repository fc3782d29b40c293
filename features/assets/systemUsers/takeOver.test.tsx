import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { recordPush } from '@server/domains/jobs/push/records';
import { server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';

test('a takeover names each host on which a push found an account, and sends only those, once confirmed', async () => {
  const { admin } = server;
  const user = await admin.post('/assets/system-users/', { name: 'app', username: 'app', password: 'Given-1' });
  const links = [];
  for (const [index, outcome] of (['foreign', 'pushed', 'foreign'] as const).entries()) {
    const asset = await admin.post('/assets/assets/', { hostname: `web-${index}`, ip: '192.0.2.1', platform: 'Linux' });
    const { id } = await admin.post('/assets/system-users-assets-relations/', { asset: asset.id, systemuser: user.id });
    server.asSystem((context) =>
      recordPush(context, new Map([['app', outcome]]), { account: id, revision: 0, attempts: 1 }),
    );
    links.push(id);
  }
  jest.spyOn(window, 'open').mockReturnValue(null);
  const requests = tapRequests();
  const sent = () => requests.filter(({ url }) => url.pathname.endsWith('/take-over/')).map(({ body }) => body);
  await openConsole(`/assets/system-users/${user.id}?activeTab=AssetList`);
  expect(await screen.findAllByText('Not taken over')).toHaveLength(2);
  await userEvent.click(screen.getByRole('button', { name: 'Take over existing accounts' }));
  const dialog = await screen.findByRole('alertdialog', { name: 'Take over the accounts on 2 hosts?' });
  expect(
    within(dialog)
      .getAllByRole('listitem')
      .map(({ textContent }) => textContent),
  ).toEqual(['web-0(192.0.2.1): app', 'web-2(192.0.2.1): app']);
  expect(sent()).toEqual([]);
  await userEvent.click(within(dialog).getByRole('button', { name: 'Take over' }));
  await waitFor(() => expect(sent()).toEqual([{ accounts: [links[0], links[2]] }]));
});
