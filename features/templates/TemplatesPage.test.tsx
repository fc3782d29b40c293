import { server, tapRequests } from '@testing/console';
import { addPerson } from '@testing/people';
import { openConsole } from '@testing/screens';
import { all, click, find, heading, palette, see } from '@testing/user';
import { savedBy } from '@testing/windows';

async function usersCard() {
  const card = await find('region', 'Users');
  await see('Required: Name, Username, Email', card);
  return card;
}

test('the palette finds the templates, and one marks its required columns and holds a row as an example', async () => {
  await openConsole('/users/profile');
  await palette(['templates', 'Import templates']);
  await heading('Import templates');
  const card = await usersCard();
  const template = await savedBy(() => click('button', 'CSV', card));
  expect(template).toMatch(/^\uFEFF\*Name,\*Username,.*\r\nAdministrator,admin,/);
  expect(template.split(',')).toEqual(expect.arrayContaining(['*Email', 'Password']));
  expect(await server.admin.get('/users/users/')).toHaveLength(1);
});

test("an organisation's admin gets those of their own lists, and a refusal is shown on its card", async () => {
  await addPerson('manager', { org_roles: ['Admin'] });
  await openConsole('/templates', 'manager');
  const card = await usersCard();
  expect(all('region', 'Platforms')).toEqual([]);
  tapRequests(async (request, send) =>
    request.url.includes('/users/users/') ? Response.json({ detail: 'Not today.' }, { status: 403 }) : send(request),
  );
  await click('button', 'CSV', card);
  await see('Not today.', card);
});
