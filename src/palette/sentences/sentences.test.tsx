import { fireEvent } from '@testing-library/react';
import { server } from '@testing/console';
import { box, highlighted, lines, loadSentences, offered, say, startAs, write } from '@testing/sentencePalette';
import { addSentenceEstate } from '@testing/sentences';
import { all, click, confirm, find, pointAt, press, see, tick, until } from '@testing/user';

const api = server.admin;

let hosts, people, prod;
beforeAll(async () => {
  ({ hosts, people, prod } = await addSentenceEstate());
  await loadSentences();
}, 180_000);

test("a user's actions confirm as ever, or say why they cannot run, whichever row the cursor is on", async () => {
  const { writes } = await startAs('admin', { path: '/users/users' });
  await pointAt('auditor');
  await say('reset mfa dev1', /^Reset MFA user dev1/);
  await see(/MFA.*dev1/, await find('alertdialog'));
  await click('button', 'Cancel');
  await say('offboard dev1', /^Offboard user dev1 Asks next: Who takes over/);
  await say('dev2', 'dev2');
  await see(/dev1/, await find('alertdialog'));
  await click('button', 'Cancel');
  for (const [line, reason] of [
    ['unblock dev1', /^Unblock sign-in user dev1.*not locked/],
    ['activate dev1', /^Activate user dev1.*does not apply/],
    ['deactivate admin', /^Deactivate user .*admin .*your/],
  ] as const) {
    await write(line);
    await until(() => expect(lines()[0]).toMatch(reason));
    expect(document.querySelector('[cmdk-item]')).toHaveAttribute('aria-disabled', 'true');
  }
  expect(writes()).toEqual([]);
  await say('deactivate wei1', /^Deactivate user Li Wei · wei1/);
  await confirm('Deactivate this record?');
  expect((await api.get(`/users/users/${people.wei1.id}/`)).is_active).toBe(false);
});

test('a label goes on the ticked rows, unless the line names a host', async () => {
  await startAs('admin', { path: '/assets/assets?search=web-0' });
  await tick('web-01', 'web-02');
  await say('label env:prod', /^Add a label 2 selected label env:prod$/);
  await see('Labelled 2');
  await say('label db-010 env:prod', /^Add a label asset db-010/);
  await see('Labelled db-010');
  const labelled = (await api.get('/assets/assets/?order=hostname')).filter(({ labels }) => labels.includes(prod.id));
  expect(labelled.map(({ hostname }) => hostname)).toEqual(['db-010', 'web-01', 'web-02']);
});

test('a guess or an ambiguous word is only spelt out, by Enter or by Tab', async () => {
  const { writes } = await startAs('admin');
  const opened = jest.spyOn(window, 'open').mockReturnValue(null);
  await say('ssh web-0', /^Connect asset web-01.*Did you mean this/);
  expect(box()).toHaveValue('ssh web-01 ');
  await write('deact');
  await press('{Tab}');
  await until(() => expect(box()).toHaveValue('Deactivate '));
  await offered('lable db-01 env:te', 'Did you mean this?');
  await press('{Tab}');
  await until(() => expect(box()).toHaveValue('label db-01 env:test '));
  await write('deactivate dve1');
  await see('Nothing called “dve1” fits here.');
  // This Enter comes before the readings, and so picks none.
  await write('deactivate nova');
  fireEvent.keyDown(box(), { key: 'Enter' });
  await see(/^Deactivate .*several ways/, highlighted);
  expect(
    lines()
      .map((line) => line.split(' nova')[0])
      .sort(),
  ).toEqual(['Deactivate asset', 'Deactivate user']);
  await click((await find('option', /asset nova/)).firstElementChild as HTMLElement);
  await see(/^Deactivate asset nova · 192.0.2.5$/, highlighted);
  expect([opened.mock.calls, writes(), all('alertdialog')]).toEqual([[], [], []]);
  await press('{Enter}');
  await see('nova · 192.0.2.5', await find('alertdialog'));
});

test('an early Enter waits for the slowest lookup, and an answer to an earlier line changes nothing', async () => {
  const held = new Map<string, () => void>();
  const hold = (url) => {
    const word = url.searchParams.get('search');
    const isHeld = url.pathname.endsWith('/users/users/') && ['nova', 'dev1', 'dev2'].includes(word) && !held.has(word);
    return isHeld ? new Promise<void>((resolve) => held.set(word, resolve)) : undefined;
  };
  await startAs('admin', { hold });
  for (const word of ['nova', 'dev1', 'dev2']) {
    await write(`deactivate ${word}`);
    await until(() => expect([...held.keys()]).toContain(word));
    // The host called nova is known by now, and the user is not.
    expect(lines()).toEqual([]);
  }
  await press('{Enter}');
  for (const word of ['dev1', 'nova', 'dev2']) held.get(word)();
  const question = await find('alertdialog');
  expect(question).toHaveTextContent('dev2');
  expect(question).not.toHaveTextContent(/dev1|nova/);
});

test('typing on costs no search whose answer is known already', async () => {
  const { sent } = await startAs('admin');
  await offered('deactivate zhang', /^Deactivate user 张三 ·/);
  await until(() => expect(document.querySelector('[cmdk-list]')).toHaveAttribute('aria-busy', 'false'));
  await write('deactivate zhangsanfeng');
  expect(highlighted()).toHaveTextContent(/^Deactivate user 张三丰 · zhangsanfeng$/);
  expect(document.querySelector('[cmdk-list]')).toHaveAttribute('aria-busy', 'false');
  expect(sent.filter(({ url }) => url.search.includes('feng'))).toEqual([]);
});

test('after a failed lookup a name may be ambiguous, so it has to be picked', async () => {
  const hold = (url) =>
    url.pathname.endsWith('/users/users/') ? Response.json({ detail: 'Out of order' }, { status: 500 }) : undefined;
  await startAs('admin', { hold });
  await say('deactivate nova', /^Deactivate asset nova.*Other records may have this name/);
  await see(/Some records could not be searched.*Out of order/);
  await see(/^Deactivate asset nova · 192.0.2.5$/, highlighted);
  expect(all('alertdialog')).toEqual([]);
});

test('in Chinese, the Enter that ends a composition runs nothing', async () => {
  await startAs('admin', { language: 'cn' });
  await offered("jin'yong dev1", /^停用 用户 dev1/);
  fireEvent.keyDown(box(), { key: 'Enter', isComposing: true });
  fireEvent.keyDown(box(), { key: 'Enter', keyCode: 229 });
  await say('授权 dev2 db-01 14天', /^授权给用户 资产 db-01.* 用户 dev2.* 有效期至 .*下一步：选择系统用户/);
  expect([box().placeholder, all('alertdialog')]).toEqual(['选择系统用户', []]);
});

test('pages have other names, and one typo is forgiven', async () => {
  await startAs('admin');
  for (const [text, title] of [
    ['login log', 'Sign-in log'],
    ['role', 'Switch to the user area'],
    ['角色', 'Switch to the user area'],
    ['ftp log', 'File transfers'],
    ['zichanliebiao', 'Assets'],
    ['sesions', 'Sessions'],
    ['dashbaord', 'Dashboard'],
    ['lgoin log', 'Sign-in log'],
  ])
    await offered(text, new RegExp(`^${title}`));
  await say('sgin out', /^Sign out/);
  expect(box()).toHaveValue('Sign out');
});

test("a record's menu holds all that can be done with it", async () => {
  const { queryOf } = await startAs('admin');
  const menuOf = async (name: string) => {
    await offered(name, new RegExp(`^${name}`));
    await press('{Tab}');
    await see(/^Open/, highlighted);
    await press('{End}');
    return [...document.querySelectorAll('[cmdk-item] > span > span:nth-child(2)')].map(
      ({ textContent }) => textContent,
    );
  };
  expect(await menuOf('dev1')).toEqual(
    expect.arrayContaining(['Reset MFA', 'Unblock sign-in', 'Offboard…', 'Sessions', 'Commands', 'Sign-in log']),
  );
  await press('{Escape}');
  expect(await menuOf('db-010')).toEqual(expect.arrayContaining(['Connect', 'Sessions', 'Commands', 'Who has access']));
  await say('sessions', /^Sessions/);
  expect((await queryOf('/terminal/sessions/')).asset).toBe(hosts['db-010'].id);
});
