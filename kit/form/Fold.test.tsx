import { newOrganisation } from '@testing/screens';
import { newAsset, newSystemUser, newUser } from '@testing/server';
import {
  all,
  click,
  field,
  fieldNow,
  fill,
  find,
  heading,
  input,
  press,
  save,
  see,
  textOn,
  until,
} from '@testing/user';

const folded = () =>
  [...document.querySelectorAll('form h2 > [aria-expanded=false]')].map((toggle) => toggle.textContent);

test.each([
  ['/assets/assets/create', 'hostname', ['Connection', 'Other']],
  ['/assets/system-users/create', 'name', ['Push', 'Command filters', 'User switching', 'Other']],
  ['/perms/asset-permissions/create', 'name', ['Other']],
  ['/users/users/create', 'name', ['Other']],
  ['/applications/databases/create', 'name', ['Other']],
])('%s starts with what is rarely needed folded away', async (path, first, groups) => {
  await (await newOrganisation()).open(path);
  await input(first);
  expect(folded()).toEqual(groups);
  expect(fieldNow('comment')).toBeUndefined();
});

test('a group opens by keyboard, for an error, and for a value that follows from another', async () => {
  await (await newOrganisation()).open('/assets/system-users/create');
  await fill({ name: 'deploy', username: 'deploy', password: 'host-secret-1' });
  const other = await find('button', 'Other');
  expect(other).toHaveAccessibleDescription(/Priority.*Comment/);
  other.focus();
  await press('{Enter}');
  expect(folded()).not.toContain('Other');
  await fill({ sftp_root: 'nowhere' });
  await click(other);
  expect(folded()).toContain('Other');
  await save();
  await until(() => expect(fieldNow('sftp_root')).toContainElement(document.activeElement as HTMLElement));
  // Neither the error nor the value is left, and the field stays under the fingers.
  await fill({ sftp_root: 'tmp' });
  expect(folded()).toEqual(['Push', 'Command filters', 'User switching']);
  await click('checkbox', undefined, await field('auto_generate_key'));
  expect(folded()).not.toContain('Push');
});

test('a stored record shows the groups in which it differs from a new one', async () => {
  const { api, open } = await newOrganisation();
  const { id } = await api.post('/assets/assets/', newAsset('web', { is_active: false }));
  await open(`/assets/assets/${id}/update`);
  await input('hostname');
  expect(folded()).toEqual(['Connection']);
});

test('the only node is preselected, which is no unsaved change', async () => {
  const { organisation, open } = await newOrganisation();
  await open('/assets/assets/create');
  await see(`/${organisation.name}`, await field('nodes'));
  await click('link', 'Assets');
  await heading('Assets');
  expect(all('alertdialog')).toEqual([]);
});

test('one of two nodes is not, nor is anything that a permission covers', async () => {
  const { api, open } = await newOrganisation();
  await api.post('/assets/assets/', newAsset('only-host'));
  await api.post('/assets/system-users/', newSystemUser('only-login'));
  await api.post('/users/users/', newUser('only-person'));
  await open('/perms/asset-permissions/create');
  await fill({ name: 'empty' });
  await save();
  await heading('Asset permissions');
  expect(await api.get('/perms/asset-permissions/')).toMatchObject([
    { users: [], assets: [], nodes: [], system_users: [] },
  ]);

  await api.post('/assets/nodes/', { value: 'Web' });
  await open('/assets/assets/create');
  await click(await input('nodes'));
  await find('option', /Web/);
  await press('{Escape}');
  await fill({ hostname: 'web', ip: '192.0.2.1' });
  await save();
  await until(() => expect(textOn(fieldNow('nodes'))).toContain('required'));
});
