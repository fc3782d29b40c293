import { fireEvent } from '@testing-library/react';
import { server, tapRequests } from '@testing/console';
import { newOrganisation, openConsole, reload } from '@testing/screens';
import { newAsset, newSystemUser, newUser } from '@testing/server';
import {
  all,
  click,
  dialog,
  enter,
  fill,
  find,
  heading,
  input,
  palette,
  press,
  see,
  textOn,
  until,
} from '@testing/user';

test("a core's branding, help links, announcement and unlicensed footer show, less any script address", async () => {
  const settings = {
    GATEHOUSE: undefined,
    LOGIN_TITLE: 'Example Bastion',
    XPACK_LICENSE_IS_VALID: false,
    HELP_DOCUMENT_URL: 'javascript:alert(1)',
    HELP_SUPPORT_URL: 'https://support.example.test/',
    ANNOUNCEMENT_ENABLED: true,
    ANNOUNCEMENT: { ID: '1', SUBJECT: 'Maintenance', CONTENT: '<b>Tonight</b>' },
  };
  tapRequests(async (request, send) => {
    if (!request.url.endsWith('/settings/public/')) return send(request);
    return Response.json({ data: { ...(await (await send(request)).json()).data, ...settings } });
  });
  await openConsole('/users/profile');
  await until(() => expect(document.title).toBe('Profile · Example Bastion'));
  await see('GPLv2', await find('contentinfo'));
  expect(all('combobox', /^Organisation/)).toEqual([]);
  await click('button', 'Help');
  expect(all('menuitem').map(textOn)).toEqual([
    expect.stringMatching(/^Keyboard shortcuts/),
    'Support',
    'Enterprise edition',
  ]);
  await press('{Escape}');

  await palette('Switch to the user area');
  await see(/Maintenance\s*<b>Tonight<\/b>/);
  await click('button', 'Close');
  await reload();
  await heading('My assets');
  expect(textOn()).not.toContain('Maintenance');
});

test('in the root organisation a create form says what to do, unless its record belongs to none', async () => {
  await (await newOrganisation()).open('/users/profile');
  const { name } = (await server.admin.get('/users/profile/')).admin_or_audit_orgs.find(({ is_root }) => is_root);
  await palette([`Switch to ${name}`, name]);
  await find('combobox', `Organisation: ${name}`);
  await palette('Create asset');
  await see('Switch to one organisation first.');
  await palette('Create platform');
  await input('name');
});

test('five requests that meet an expired sign-in ask once, and the draft is there afterwards', async () => {
  const { api, open } = await newOrganisation();
  const asset = await api.post('/assets/assets/', newAsset('web'));
  const rule = await api.post('/perms/asset-permissions/', {
    name: 'rule',
    users: [(await api.post('/users/users/', newUser('drafted'))).id],
    user_groups: [(await api.post('/users/groups/', { name: 'team' })).id],
    assets: [asset.id],
    nodes: asset.nodes,
    system_users: [(await api.post('/assets/system-users/', newSystemUser('deploy'))).id],
  });
  // The five pickers ask for their labels together.
  const refusals: (() => void)[] = [];
  tapRequests(({ url }) =>
    url.includes('/resources/cache/')
      ? new Promise((resolve) => refusals.push(() => resolve(Response.json({ detail: 'expired' }, { status: 401 }))))
      : undefined,
  );
  await open(`/perms/asset-permission/${rule.id}/update`);
  await fill({ comment: 'half written' });
  await until(() => expect(refusals).toHaveLength(5));
  for (const refuse of refusals) refuse();
  await find('button', 'Sign in again');
  expect(all('alertdialog')).toHaveLength(1);
  jest.restoreAllMocks();
  await reload();
  expect(await input('comment')).toHaveValue('half written');
});

test('a form that arrives under the open palette leaves the keys to it', async () => {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  tapRequests((request, send) => (request.method === 'OPTIONS' ? released.then(() => send(request)) : undefined));
  await openConsole('/users/groups/create');
  await press('{Control>}k{/Control}');
  const prompt = await find('combobox', undefined, await dialog());
  const left = jest.fn();
  prompt.addEventListener('blur', left);
  release();
  await input('name');
  await press('labels');
  expect(prompt).toHaveValue('labels');
  expect(left).not.toHaveBeenCalled();
});

test('the Enter that confirms pinyin runs nothing', async () => {
  await (await newOrganisation()).open('/users/profile');
  await press('{Control>}k{/Control}');
  const prompt = await find('combobox', undefined, await dialog());
  await enter(prompt, '资产');
  await see('Assets', () => document.querySelector('[role=option][aria-selected=true]'));
  for (const composition of [{ isComposing: true }, { keyCode: 229 }])
    fireEvent.keyDown(prompt, { key: 'Enter', code: 'Enter', ...composition });
  expect(prompt).toBeInTheDocument();
  expect(prompt).toHaveValue('资产');
  expect(location.pathname).toBe('/ui/users/profile');
  await press('{Enter}');
  await heading('Assets');
});
