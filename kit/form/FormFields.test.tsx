import { tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';
import { all, click, field, find, input, see } from '@testing/user';

test('a required choice says so as soon as it is emptied', async () => {
  await openConsole('/users/users/create');
  const roles = await field('org_roles');
  await click(all('checkbox', undefined, roles).find((box: HTMLInputElement) => box.checked));
  await see(/required/, await find('alert', undefined, roles));
});

test('a field named email asks for an address, also where the metadata calls it a string', async () => {
  tapRequests((request, send) =>
    request.method === 'OPTIONS' && new URL(request.url).pathname === '/api/v1/users/users/'
      ? send(request).then(async (answer) => {
          const metadata = await answer.json();
          metadata.actions.POST.email.type = 'string';
          return Response.json(metadata);
        })
      : undefined,
  );
  await openConsole('/users/users/create');
  expect(await input('email')).toHaveAttribute('type', 'email');
});
