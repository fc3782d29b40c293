import { poseAsCore } from '@testing/access';
import { server, tapRequests } from '@testing/console';
import { newOrganisation } from '@testing/screens';
import { newUser } from '@testing/server';
import {
  all,
  click,
  confirm,
  field,
  fieldNow,
  fill,
  find,
  heading,
  input,
  palette,
  pick,
  pointAt,
  press,
  rows,
  save,
  see,
  textOn,
  until,
} from '@testing/user';

test('a user is invited, unblocked and removed', async () => {
  const { api, open } = await newOrganisation();
  const { id } = await server.admin.post('/users/users/', newUser('guest'));
  for (let attempt = 0; attempt < 7; attempt += 1) await server.signIn('guest', 'wrong').catch(() => {});
  await open('/users/users');
  await palette('Invite');
  await pick('users', 'guest');
  await click('checkbox', /auditor/i);
  await save();
  await rows('guest');
  expect((await api.get(`/users/users/${id}/`)).org_roles.toSorted()).toEqual(['Auditor', 'User']);

  await pointAt('guest');
  await press('{Enter}');
  expect(await find('button', 'Mail a password reset')).toHaveAccessibleDescription(
    'No mail server is set up. A system admin can add one in the settings.',
  );
  await expect(server.signIn('guest')).rejects.toThrow();
  await click('button', 'Unblock sign-in');
  await until(async () => expect(await find('button', 'Unblock sign-in')).toHaveAttribute('aria-disabled', 'true'));
  await server.signIn('guest');
  await palette('Remove from organisation');
  await confirm('guest');
  await heading('Users');
  await see('Nothing here yet');
  expect(await api.get('/users/users/?username=guest')).toEqual([]);
});

test("a group's form guards unsaved changes, saves and continues, and edits the record as it is now", async () => {
  const { api, open } = await newOrganisation();
  await open('/users/groups/create');
  await fill({ name: 'first' });
  await click('link', 'Users');
  await click('button', 'Keep editing');
  await palette('Switch organisation to Default');
  await click('button', 'Keep editing');
  expect(await input('name')).toHaveValue('first');
  await click('button', 'Save and add another');
  await until(async () => expect(await input('name')).toHaveValue(''));
  expect(await input('name')).toHaveFocus();
  const groups = await api.get('/users/groups/');
  expect(groups).toMatchObject([{ name: 'first' }]);

  await open(`/users/groups/${groups[0].id}`);
  await api.patch(`/users/groups/${groups[0].id}/`, { comment: 'newer' });
  await press('e');
  expect(await input('comment')).toHaveValue('newer');
});

test('on a core a new user gets their password by mail, and a login rule can ask for approval', async () => {
  const { api, open } = await newOrganisation();
  const { id } = await api.post('/users/users/', newUser('ruled'));
  poseAsCore();
  await open('/users/users/create');
  expect((await field('password_strategy')).querySelector('[value=email]')).toBeChecked();
  expect(fieldNow('password')).toBeUndefined();
  await open(`/users/user-login-acl/create?user=${id}`);
  await click((await field('action')).querySelector<HTMLElement>('[value=confirm]'));
  await input('reviewers');
});

test('a name stays text in cells, trees, pickers, dialogs, toasts, help texts and the palette', async () => {
  const { api, open } = await newOrganisation();
  const name = '<img src=x onerror=alert(1)> $t(yes) {{count}}';
  await api.post('/assets/nodes/', { value: name });
  await api.post('/users/users/', newUser('marked', { name }));
  tapRequests(async (request, send) => {
    if (request.method !== 'OPTIONS' || !request.url.includes('/users/groups/')) return send(request);
    const metadata = await (await send(request)).json();
    metadata.actions.POST.name.help_text = 'Be <b>brief</b><img src=x onerror=alert(1)>';
    return Response.json(metadata);
  });
  const images: Element[] = [];
  const watcher = new MutationObserver(() => images.push(...document.querySelectorAll('img[src=x]')));
  watcher.observe(document.body, { childList: true, subtree: true });

  await open('/assets/assets');
  await see(name, await find('tree'));
  await palette(['User', 'User…'], ['marked', `${name} · marked`]);
  await heading(`User: ${name}`);
  await palette('Create group');
  await heading('Create group');
  expect(await input('name')).toHaveAccessibleDescription('Be brief');
  await click(await input('users'));
  await until(() => expect(all('option').map(textOn)).toEqual([`${name}(marked)`]));
  await click('link', 'Users');
  await rows(name);
  await pointAt(name);
  await press('{Delete}');
  await confirm(name);
  await see(`Deleted ${name}`);
  watcher.disconnect();
  expect(images).toEqual([]);
});
