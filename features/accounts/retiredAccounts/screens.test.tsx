import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { storeSettings } from '@server/domains/settings/values';
import { server, tapRequests } from '@testing/console';
import { openConsole, settled } from '@testing/screens';
import { click, dialog, noDialog, see } from '@testing/user';

const RETIRED = '/gatehouse/retired-accounts/';

const needMfa = (SECURITY_VIEW_AUTH_NEED_MFA: boolean) =>
  server.asSystem((context) => storeSettings(context, { SECURITY_VIEW_AUTH_NEED_MFA }));

beforeAll(async () => {
  const { admin } = server;
  const asset = await admin.post('/assets/assets/', { hostname: 'web', ip: '192.0.2.1', platform: 'Linux' });
  const user = await admin.post('/assets/system-users/', { name: 'ops', username: 'ops', password: 'First-1' });
  await admin.post('/assets/accounts/', { asset: asset.id, systemuser: user.id, username: 'ops', password: 'Next-2' });
  await admin.delete(`/assets/assets/${asset.id}/`);
});

async function press(keys: string) {
  await openConsole('/accounts/retired-accounts');
  await userEvent.click(await screen.findByText('web'));
  await userEvent.keyboard(keys);
}

test('accounts are exported only after an MFA check', async () => {
  await openConsole('/accounts/asset-accounts');
  await settled();
  await click('button', 'Export');
  await see('Confirm that it is you', await dialog());
  await click('button', 'Cancel');
  await noDialog();
});

test('nothing is fetched before the MFA check', async () => {
  const requests = tapRequests();
  await press('v');
  expect(await screen.findByRole('dialog')).toHaveTextContent('MFA');
  expect(requests.filter(({ url }) => url.pathname.endsWith('/secrets/'))).toEqual([]);
});

test('the secret and the one before it are listed, and masked until asked for', async () => {
  needMfa(false);
  await press('v');
  const dialog = await screen.findByRole('dialog', { name: 'Secrets of ops@web' });
  const [current, earlier] = within(dialog).getAllByRole('listitem');
  expect(dialog).not.toHaveTextContent(/First-1|Next-2/);
  for (const button of within(dialog).getAllByRole('button', { name: 'Show' })) await userEvent.click(button);
  expect(current).toHaveTextContent(/Current.*Next-2.*Entered by hand/);
  expect(earlier).toHaveTextContent(/Earlier.*First-1.*Replaced/);
});

test('destroying asks first, and names the account', async () => {
  await press('{Delete}');
  const dialog = await screen.findByRole('alertdialog', { name: 'Destroy the secrets of ops@web?' });
  expect(dialog).toHaveTextContent('192.0.2.1');
  expect(await server.admin.get(RETIRED)).toHaveLength(1);
  await userEvent.click(within(dialog).getByRole('button', { name: 'Destroy' }));
  await waitFor(async () => expect(await server.admin.get(RETIRED)).toEqual([]));
});
