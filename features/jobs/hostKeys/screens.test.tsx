import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { admitPeer } from '@server/domains/hosts/certificates';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';

function show(host: string, certificate?: { fingerprint: string; isVouched: boolean }) {
  const peer = { endpoint: { host, port: 5432, domain: null }, certificate, endsOnLoopback: false };
  try {
    admitPeer(
      server.asSystem((context) => context),
      { ...peer, service: 'database' },
    );
  } catch {
    // The refusal is what the page lists.
  }
}

test('lists certificates by their state, and warns before one replaces an authority’s', async () => {
  for (const host of ['renewed.test', 'replaced.test', 'stripped.test'])
    show(host, { fingerprint: 'AA', isVouched: true });
  show('replaced.test', { fingerprint: 'BB:CC', isVouched: false });
  show('stripped.test');
  await openConsole('/assets/host-keys');
  await screen.findByText('CA-signed');
  await screen.findByText('TLS is gone');
  const buttons = await screen.findAllByRole('button', { name: 'Accept new key' });
  const enabled = buttons.filter((button) => !button.hasAttribute('aria-disabled'));
  expect([buttons.length, enabled.length]).toEqual([3, 1]);
  await userEvent.click(enabled[0]);
  const dialog = (await screen.findByText(/An authority vouched for this server/)).closest<HTMLElement>(
    '[role$=dialog]',
  );
  expect(dialog.textContent).toContain('BB:CC');
  await userEvent.click(within(dialog).getByRole('button', { name: 'Accept new key' }));
  await waitFor(async () =>
    expect(await server.admin.get('/gatehouse/host-keys/?address=replaced.test')).toMatchObject([
      { fingerprint: 'BB:CC', state: 'pinned' },
    ]),
  );
});
