import type { Page } from '@playwright/test';
import { recordCases } from './support/recordCases';
import {
  confirm,
  expect,
  field,
  heading,
  input,
  open,
  palette,
  pick,
  rowNames,
  search,
  settled,
  test,
  unfold,
  watchProblems,
} from './support/test';

async function fillAndSave(page: Page, values: Record<string, string>, question?: string) {
  await expect(page.locator('form :focus')).toBeVisible();
  // Where the server can send mail, a new user is offered a link first.
  for (const ownPassword of await field(page, 'password_strategy').locator('[value=custom]').all())
    await ownPassword.check();
  for (const [name, text] of Object.entries(values)) {
    await unfold(page, name);
    if ((await input(page, name).getAttribute('role')) === 'combobox') await pick(page, name, text);
    else await input(page, name).fill(text);
  }
  await page.keyboard.press('ControlOrMeta+Enter');
  if (question) await confirm(page, question);
  await expect(page.locator('form')).toHaveCount(0);
}

// `src/records.test.tsx` takes the same steps against the embedded server.
for (const {
  kind,
  at,
  create,
  nameField = 'name',
  fill,
  refill,
  cloneQuestion,
  edit = 'comment',
  stored = {},
  lacks = [],
} of recordCases(expect)) {
  test(`${kind}: create, find, open, edit, clone and delete @core`, async ({ admin: page, api }) => {
    const [list, collection] = typeof at === 'function' ? await at(api) : at;
    const problems = watchProblems(page);
    const name = 'Subject_1';
    const records = async () => (await api.get(collection)).filter((record) => record[nameField].includes(name));
    const read = async () =>
      api.get(collection.replace(/(\?|$)/, `${(await records()).find((record) => record[nameField] === name).id}/$1`));
    const find = async () => {
      await open(page, list);
      await search(page, name);
      await expect(rowNames(page)).toHaveText([name]);
      await page.keyboard.press('j');
      await expect(rowNames(page).first()).toBeFocused();
    };

    await open(page, list);
    if (create) await palette(page, create);
    else await page.getByRole('button', { name: 'Create', exact: true }).click();
    await fillAndSave(page, { [nameField]: name, ...fill });
    const created = await read();
    expect(created).toMatchObject(stored);

    await find();
    if (!lacks.includes('detail')) {
      await page.keyboard.press('Enter');
      await expect(heading(page)).toContainText(name);
      await expect(page.getByRole('region', { name: 'Details' })).toContainText(name);
      await find();
    }

    await page.keyboard.press('e');
    await fillAndSave(page, {});
    expect(await read()).toEqual(created);

    await find();
    await page.keyboard.press('e');
    await fillAndSave(page, { [edit]: 'edited' });
    expect({ ...(await read()), date_updated: created.date_updated }).toEqual({ ...created, [edit]: 'edited' });

    await find();
    if (!lacks.includes('clone')) {
      await palette(page, 'Clone');
      await fillAndSave(page, refill ?? {}, cloneQuestion);
      expect(await records()).toContainEqual(
        expect.objectContaining({ [nameField]: `Copy-of-${name}`, [edit]: 'edited' }),
      );
      await open(page, list);
      await search(page, name);
      await expect(rowNames(page)).toHaveCount(2);
      await settled(page);
      await rowNames(page)
        .filter({ hasText: /^Subject/ })
        .click({ position: { x: 3, y: 3 } });
    }

    await page.keyboard.press('Delete');
    await confirm(page, name);
    await expect(rowNames(page)).toHaveText(lacks.includes('clone') ? [] : [`Copy-of-${name}`]);
    expect(await records()).toHaveLength(lacks.includes('clone') ? 0 : 1);
    expect(problems).toEqual([]);
    // Platforms and organisations would outlast the test's own organisation.
    for (const { id } of await records()) await api.delete(`${collection}${id}/`);
  });
}
