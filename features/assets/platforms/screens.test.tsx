import { screen } from '@testing-library/react';
import { server } from '@testing/console';
import { openConsole } from '@testing/screens';
import { click, fill, save, until } from '@testing/user';

test("the form of a built-in platform names that as the cause, and not one's role", async () => {
  const [linux] = await server.admin.get('/assets/platforms/?name=Linux');
  await openConsole(`/assets/platforms/${linux.id}/update`);
  expect(await screen.findByText('A built-in platform cannot be changed.')).toBeInTheDocument();
  expect(screen.queryByText(/ask an admin/)).toBeNull();
});

test('a built-in platform can still be cloned', async () => {
  const [linux] = await server.admin.get('/assets/platforms/?name=Linux');
  await openConsole(`/assets/platforms/create?clone_from=${linux.id}`);
  expect(await screen.findByLabelText('Name')).toHaveValue('Copy-of-Linux');
});

test('a platform can allow old SSH algorithms', async () => {
  await openConsole('/assets/platforms/create');
  await fill({ name: 'Switch' });
  await click('radio', 'Yes');
  await save();
  await until(async () =>
    expect(await server.admin.get('/assets/platforms/?name=Switch')).toMatchObject([
      { meta: { old_algorithms: 'true' } },
    ]),
  );
});
