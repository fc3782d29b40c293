import { screen } from '@testing-library/react';
import { tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';

test.each([
  ['Off', 'Set up MFA', { mfa_enabled: false, is_otp_secret_key_bound: true }],
  ['On', 'Turn off MFA', { mfa_enabled: true, is_otp_secret_key_bound: true }],
  ['On, but no authenticator is set up yet', 'Set up MFA', { mfa_enabled: true, mfa_force_enabled: true }],
])('the profile says "%s" and offers "%s"', async (state, button, facts) => {
  tapRequests((request, send) =>
    request.method === 'GET' && request.url.includes('/users/profile/')
      ? send(request).then(async (answer) => Response.json({ ...(await answer.json()), ...facts }))
      : undefined,
  );
  await openConsole('/users/profile');
  expect(await screen.findByText(state)).toBeInTheDocument();
  expect(screen.getByRole('button', { name: button })).not.toHaveAttribute('aria-disabled', 'true');
});
