import { screen } from '@testing-library/react';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';

test('a scheduled plan that has lost its targets says so, in the list and on its page', async () => {
  const { admin } = server;
  const asset = await admin.post('/assets/assets/', { hostname: 'web', ip: '192.0.2.1', platform: 'Linux' });
  const values = { name: 'Nightly', username: 'root', password_strategy: 'random_all', assets: [asset.id] };
  const plan = await admin.post('/xpack/change-auth-plan/plan/', values);
  await admin.delete(`/assets/assets/${asset.id}/`);
  for (const path of ['/accounts/change-auth-plan', `/accounts/change-auth-plan/plan/${plan.id}`]) {
    const view = await openConsole(path);
    expect(await screen.findByText(/^Scheduled runs cannot start. There is no active asset/)).toBeInTheDocument();
    view.unmount();
  }
});
