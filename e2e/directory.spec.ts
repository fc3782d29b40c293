import { Client } from 'ldapts';
import { startDirectory, SUFFIX } from '../testing/directoryServer';
import { connect } from './support/gatehouse';
import { startEmpty } from './support/prepared';
import { confirm, expect, input, open, pick, rowNames, signIn, test } from './support/test';

const OPERATORS = `cn=operators,${SUFFIX}`;
const dnOf = (uid: string) => `uid=${uid},ou=staff,${SUFFIX}`;

test('an admin maps a directory group after a dry run, and confirms a leaver @embedded', async ({ browser }) => {
  const directory = await startDirectory([{ uid: 'ann' }, { uid: 'bob' }]);
  const owner = new Client({ url: directory.url });
  const server = await startEmpty();
  const context = await browser.newContext({ baseURL: server.url, locale: 'en-US' });
  try {
    await owner.bind(`cn=owner,${SUFFIX}`, 'owner-secret-1');
    await owner.add(OPERATORS, { objectClass: 'groupOfNames', member: [dnOf('ann')] });
    const api = await connect(server.url);
    await api.patch('/settings/setting/?category=ldap', directory.settings);
    for (const uid of ['ann', 'bob']) await connect(server.url, uid, `directory-${uid}`);
    const group = await api.post('/users/groups/', { name: 'Operators' });
    const stateOf = async (username: string) => (await api.get(`/users/users/?username=${username}`))[0];

    const page = await context.newPage();
    await signIn(page, server.url);
    await open(page, '/users/group-mappings');
    await page.getByRole('button', { name: 'Create' }).first().click();
    await input(page, 'outside_group').fill(OPERATORS);
    await pick(page, 'group', 'Operators');
    await page.getByRole('dialog').getByRole('button', { name: 'Dry run' }).click();
    await expect(page.getByText(/Added to a group: 1/)).toBeVisible();
    expect((await stateOf('ann')).groups).toEqual([]);
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(rowNames(page)).toHaveCount(1);

    await owner.del(dnOf('bob'));
    await open(page, '/settings?activeTab=Ldap');
    await page.getByRole('button', { name: 'Sync now' }).click();
    await confirm(page, 'bob');
    await expect.poll(() => stateOf('bob')).toMatchObject({ is_active: false });
    await expect.poll(() => stateOf('ann')).toMatchObject({ is_active: true, groups: [group.id] });
  } finally {
    await context.close();
    await server.stop();
    await owner.unbind();
    await directory.stop();
  }
});
