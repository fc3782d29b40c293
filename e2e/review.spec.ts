import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { type Api, connect } from './support/gatehouse';
import {
  actAsCore,
  confirm,
  expect,
  field,
  heading,
  input,
  newAsset,
  newUser,
  open,
  palette,
  pick,
  rowNames,
  settled,
  signIn,
  test,
} from './support/test';

const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString();
const rows = (page: Page) => page.locator('main tbody tr');
const answer = (page: Page) => page.getByRole('main').getByRole('status').first();

async function hideCapabilities(page: Page) {
  await actAsCore(page);
  await page.route('**/api/v1/gatehouse/**', (route) => route.abort());
}

let snapshots = 0;

/** A host two nodes down, with a live group rule on the upper node and an expired direct rule. */
async function addAccessRecords(api: Api) {
  snapshots += 1;
  const user = await api.post('/users/users/', newUser(`dana${snapshots}`));
  const group = await api.post('/users/groups/', { name: 'On call', users: [user.id] });
  const parent = await api.post('/assets/nodes/', { value: 'Production' });
  const child = await api.post(`/assets/nodes/${parent.id}/children/`, { value: 'Web' });
  const asset = await api.post('/assets/assets/', newAsset('web-01', { nodes: [child.id] }));
  const account = await api.post('/assets/system-users/', { name: 'deploy', username: 'deploy', login_mode: 'manual' });
  const rule = (name: string, values: object) =>
    api.post('/perms/asset-permissions/', { name, system_users: [account.id], date_start: inDays(-9), ...values });
  return {
    user,
    group,
    asset,
    account,
    rule,
    live: await rule('On call on production', { user_groups: [group.id], nodes: [parent.id], date_expired: inDays(5) }),
    expired: await rule('Last week', { users: [user.id], assets: [asset.id], date_expired: inDays(-1) }),
  };
}

async function addAuditor(api: Api, url: string, username: string) {
  await api.post('/users/users/', newUser(username, { org_roles: ['Auditor'] }));
  await (await connect(url, username)).patch('/users/profile/', { is_first_login: false });
}

test('a live group rule and an expired direct one are two paths, also with the capabilities hidden', async ({
  admin: page,
  api,
}) => {
  const { user, asset } = await addAccessRecords(api);
  for (const isCore of [false, true]) {
    if (isCore) await hideCapabilities(page);
    for (const path of [`/assets/assets/${asset.id}?activeTab=EffectiveAccess`, `/review/access?user=${user.id}`]) {
      await open(page, path);
      await expect(rows(page)).toHaveText([
        /^Live.*dana.* → On call → On call on production → \/.*\/Production → web-01deployConnect, Upload/,
        /^Expired.*dana\d\) → Last week → web-01/,
      ]);
    }
  }
  await page.getByRole('button', { name: 'Expired 1' }).click();
  await expect(rows(page)).toHaveCount(1);
  await open(page, '/review/findings');
  await expect(rows(page)).toHaveText([/On call on production/]);
});

test('from the palette to the reason to the fix', async ({ admin: page, api }) => {
  const { user, live } = await addAccessRecords(api);
  await api.delete(`/perms/asset-permissions/${live.id}/`);
  await palette(page, "why can't", "Why can't this user connect?");
  await expect(input(page, 'user')).toBeFocused();
  await pick(page, 'user', user.username);
  await expect(input(page, 'asset')).toBeFocused();
  await pick(page, 'asset', 'web-01');
  await expect(answer(page)).toContainText('cannot connect to web-01');
  await expect(page.getByRole('region', { name: 'Why' })).toContainText('The rule “Last week” expired on');
  const question = page.url();

  await page.getByRole('link', { name: 'Extend the rule' }).click();
  await input(page, 'date_expired').fill(inDays(9).slice(0, 16));
  await expect(field(page, 'impact')).toContainText(`1 person gains access as deploy${user.username}`);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(heading(page)).toHaveText('Asset permissions');
  await page.goBack();
  await expect(page).toHaveURL(question);
  await expect(answer(page)).toContainText('can connect to web-01');

  await api.post('/assets/assets/', newAsset('db-01'));
  await pick(page, 'asset', 'db-01');
  await page.getByRole('link', { name: 'Create a rule' }).click();
  await expect(field(page, 'users')).toContainText(user.username);
  await expect(field(page, 'assets')).toContainText('db-01');
});

test('changing or deleting a rule shows who loses access, less those who keep it', async ({ admin: page, api }) => {
  const { user, group, asset, live, rule } = await addAccessRecords(api);
  const keeper = await api.post('/users/users/', newUser('keeper', { groups: [group.id] }));
  await rule('Kept', { users: [keeper.id], assets: [asset.id] });
  const dialog = page.getByRole('alertdialog');

  await open(page, `/perms/asset-permission/${live.id}/update`);
  await page.getByRole('checkbox', { name: /^Upload( file)?$/ }).uncheck();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(dialog).toContainText(`1 person loses Upload as deploy${user.username}`);
  await expect(dialog.getByRole('listitem')).toHaveCount(1);
  await page.getByRole('button', { name: 'Keep editing' }).click();
  expect((await api.get(`/perms/asset-permissions/${live.id}/`)).actions).toContain('upload_file');
  await page.keyboard.press('ControlOrMeta+Enter');
  await confirm(page, 'Save this change to access?');
  await expect(heading(page)).toHaveText('Asset permissions');
  expect((await api.get(`/perms/asset-permissions/${live.id}/`)).actions).not.toContain('upload_file');

  await rowNames(page).getByRole('link', { name: live.name }).click();
  await page.getByRole('switch').click();
  await expect(dialog).toContainText('1 person loses access as deploy');
  await expect(dialog.locator(':focus')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('switch')).toBeChecked();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(dialog).toContainText(`1 person loses access as deploy${user.username}(${user.username}) web-01`);
  await expect(dialog).not.toContainText('keeper');
});

test('findings are extended in bulk, and two evidence exports show the difference', async ({ admin: page, api }) => {
  const { user, asset, live, rule } = await addAccessRecords(api);
  const exported = async () => {
    await open(page, '/review/evidence?activeTab=Export');
    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Export the evidence' }).click();
    const buffer = readFileSync(await (await download).path());
    await expect(page.getByRole('region', { name: 'Exported' })).toContainText(buffer.toString().trim().slice(-64));
    return { name: 'evidence.csv', mimeType: 'text/csv', buffer };
  };
  const earlier = await exported();
  await rule('For nobody', { assets: [asset.id] });
  await rule('For ever', { users: [user.id], assets: [(await api.post('/assets/assets/', newAsset('db-01'))).id] });

  await open(page, '/review/findings');
  await expect(page.getByRole('tab')).toHaveText([
    /Ending soon \(1\)/,
    /Never ending \(2\)/,
    /Reaching nothing \(1\)/,
    /Unused \(0\)/,
  ]);
  await page.getByRole('tab', { name: /Ending soon/ }).click();
  await page.keyboard.type('jxe');
  await expect(page.locator('[cmdk-input]')).toBeFocused();
  await page.keyboard.type(inDays(90).slice(0, 10));
  await page.keyboard.press('Enter');
  await confirm(page, live.name);
  await expect(page.getByRole('tab', { name: 'Ending soon (0)' })).toBeVisible();

  const later = await exported();
  await page.getByRole('tab', { name: 'Compare' }).click();
  const files = page.locator('input[type=file]');
  await files.first().setInputFiles(earlier);
  await files
    .last()
    .setInputFiles({ ...later, buffer: Buffer.from(later.buffer.toString().replace('db-01', 'db-02')) });
  await expect(page.getByRole('main').getByRole('alert')).toContainText('does not match its checksum');
  await files.last().setInputFiles(later);
  await expect(rows(page)).toHaveText([/^Added.*db-01.*For ever/, /^Changed.*web-01.*Ends: .* → /]);
});

test('an auditor tests rules and reads a timeline, changes nothing, and is told what a core cannot serve @embedded', async ({
  api,
  page,
  server: { url },
}) => {
  const { user, account } = await addAccessRecords(api);
  const { id: filter } = await api.post('/assets/cmd-filters/', { name: 'Careful', system_users: [account.id] });
  for (const [content, action, priority] of [
    ['ls', 1, 10],
    ['rm', 0, 20],
    ['rm -i', 1, 30],
  ])
    await api.post(`/assets/cmd-filters/${filter}/rules/`, { filter, content, action, priority });
  await (await connect(url, user.username)).patch('/users/profile/', { phone: '5550100' });
  const time_period = [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value: '00:00~00:00' }));
  for (const [name, address, priority] of [
    ['Office', '198.51.100.0/24', 10],
    ['Desk', '198.51.100.7', 20],
  ])
    await api.post('/acls/login-acls/', {
      name,
      priority,
      user: user.id,
      action: 'allow',
      reviewers: [],
      rules: { ip_group: [address], time_period },
    });
  await addAuditor(api, url, 'inspector');

  await signIn(page, '/ui/review/tester', 'inspector');
  await pick(page, 'systemUser', 'deploy');
  await input(page, 'command').fill('ls; rm x');
  await expect(answer(page)).toContainText('Refused');
  await expect(rows(page)).toHaveText([/Allow$/, /This one decides$/, /Never: earlier rules/]);
  await page.getByRole('tab', { name: 'Login rules' }).click();
  await pick(page, 'user', user.username);
  await input(page, 'address').fill('198.51.100.7');
  await expect(answer(page)).toContainText('The rule “Office” decides');
  await expect(rows(page).last()).toContainText('Never');
  await input(page, 'address').fill('203.0.113.7');
  await expect(answer(page)).toContainText('Refused');

  await open(page, `/review/timeline?user=${user.id}`);
  await expect(rows(page).filter({ hasText: 'Signed in' })).toHaveCount(1);
  await expect(rows(page).filter({ hasText: 'Changed · User' })).toHaveCount(1);
  await open(page, '/review/findings');
  await expect(rows(page)).toHaveCount(1);
  await expect(page.getByRole('main').getByRole('checkbox')).toHaveCount(0);
  await expect(rows(page).getByRole('link')).toHaveCount(0);

  await hideCapabilities(page);
  await page.reload();
  await settled(page);
  await expect(answer(page)).toContainText('This server cannot show this to an auditor');
});
