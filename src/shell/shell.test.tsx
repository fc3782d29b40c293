import { newOrganisation } from '@testing/screens';
import { click, fill, find, heading, input, palette, press, until } from '@testing/user';

test('language, theme and area switch in the running console, and a draft survives the first two', async () => {
  const { open } = await newOrganisation();
  // jsdom reports an attempt to load another page as an error too.
  const errors = jest.spyOn(console, 'error');
  await open('/users/groups/create');
  await fill({ name: 'draft' });
  await palette('中文');
  await heading('创建用户组');
  await click('combobox', /^组织/);
  await find('option', '全部组织');
  await press('{Escape}');
  await palette(['dark', '深色主题']);
  await until(() => expect(document.documentElement.style.colorScheme).toBe('dark'));
  expect(await find('textbox', '名称')).toHaveValue('draft');
  await fill({ name: '' });
  await palette('用户界面');
  await heading('我的资产');
  await click('button', /^账号/);
  await click('menuitem', '切换到管理界面');
  await find('button', '资产管理');
  expect(errors).not.toHaveBeenCalled();
});

test('g i, Esc, g d leads through the settings to the dashboard', async () => {
  await (await newOrganisation()).open('/dashboard');
  await press('gi');
  const first = await input('SITE_URL');
  await until(() => expect(first).toHaveFocus());
  await press('{Escape}gd');
  await heading('Dashboard');
});
