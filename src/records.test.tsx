import { RESOURCES } from '@contract/endpoints';
import { collectContents } from '@kit/registry/catalogue';
import { tapRequests } from '@testing/console';
import { sampleOf } from '@testing/samples';
import { newOrganisation } from '@testing/screens';
import * as user from '@testing/user';
import { visit } from '@testing/walk';
import { type Case, recordCases } from '../e2e/support/recordCases';
import { unlistedRoutes } from '../e2e/support/routes';
import { FEATURES } from './features';

const NAME = 'Subject_1';
const CASES = recordCases(expect);

const { pages } = collectContents(FEATURES, async () => {});
const pathOf = (resource: string, kind: string) => pages.find(({ id }) => id === `${resource}.${kind}`)?.path;

/** A plain resource needs no case: its metadata says what to fill in. */
const plainCase = (resource: string): Case & { resource: string } => ({
  kind: resource,
  resource,
  at: [pathOf(resource, 'list'), RESOURCES[resource].path],
  nameField: RESOURCES[resource].nameField,
  lacks: pathOf(resource, 'detail') ? [] : ['detail'],
});

const withoutCase = unlistedRoutes(pages.map(({ path }) => path))
  .filter(({ path }) => !CASES.some(({ at }) => at[0] === path))
  .flatMap(({ path }) => Object.keys(RESOURCES).filter((resource) => pathOf(resource, 'list') === path))
  .filter((resource) => pathOf(resource, 'create'));

// Command filters are plain, and keep that way tried while every resource has a case.
const PLAIN = ['commandFilters', ...withoutCase].map(plainCase);

async function fillAndSave(values: Record<string, unknown>, question?: string) {
  await user.until(() => expect(document.activeElement.closest('form')).not.toBeNull());
  for (const [name, text] of Object.entries(values)) {
    const input = await user.input(name);
    if (input.getAttribute('role') === 'combobox') await user.pick(input, String(text));
    else await user.enter(input, String(text));
  }
  await user.save();
  if (question) await user.confirm(question);
  await user.until(() => expect(document.forms.length).toBe(0));
}

test.each([...CASES, ...PLAIN])('$kind: create, find, open, edit, clone and delete', async (each) => {
  const {
    at,
    create,
    nameField = 'name',
    refill = {},
    cloneQuestion,
    edit = 'comment',
    stored = {},
    lacks = [],
  } = each;
  const { api, open } = await newOrganisation();
  const [list, collection] = typeof at === 'function' ? await at(api as any) : at;
  const fill = 'resource' in each ? await sampleOf(api, each.resource, NAME) : each.fill;
  const problems = [];
  jest.spyOn(console, 'error').mockImplementation((error) => problems.push(error));
  tapRequests(async (request, send) => {
    const answer = await send(request);
    if (answer.status >= 400) problems.push(`${answer.status} ${request.method} ${request.url}`);
    return answer;
  });
  const records = async () => (await api.get(collection)).filter((record) => record[nameField].includes(NAME));
  const read = async () => {
    const { id } = (await records()).find((record) => record[nameField] === NAME);
    return api.get(collection.replace(/(\?|$)/, `${id}/$1`));
  };
  const find = async () => {
    await visit(`${list}${list.includes('?') ? '&' : '?'}search=${NAME}`);
    await user.pointAt(new RegExp(`(?<!Copy-of-)${NAME}`));
  };

  await open(list);
  if (create) await user.palette(create);
  else await user.click('button', 'Create');
  await fillAndSave({ [nameField]: NAME, ...fill });
  const created = await read();
  expect(created).toMatchObject(stored);

  await visit(list);
  await user.search(NAME);
  await user.rows(NAME);
  await user.pointAt(NAME);
  if (!lacks.includes('detail')) {
    await user.press('{Enter}');
    await user.see(NAME, await user.find('region', 'Details'));
    await user.see(NAME, () => document.querySelector('h1'));
    await find();
  }
  await user.press('e');
  await fillAndSave({});
  expect(await read()).toEqual(created);

  await find();
  await user.press('e');
  await fillAndSave({ [edit]: 'edited' });
  expect({ ...(await read()), date_updated: created.date_updated }).toEqual({ ...created, [edit]: 'edited' });

  await find();
  const clones = lacks.includes('clone') ? [] : [`Copy-of-${NAME}`];
  for (const clone of clones) {
    await user.palette('Clone');
    await fillAndSave(refill, cloneQuestion);
    expect(await records()).toContainEqual(expect.objectContaining({ [nameField]: clone, [edit]: 'edited' }));
    await find();
    await user.row(clone);
  }

  await user.press('{Delete}');
  await user.confirm(NAME);
  await user.until(async () => expect((await records()).map((record) => record[nameField])).toEqual(clones));
  await user.until(() => expect(user.all('checkbox', `Select ${NAME}`).length).toBe(0));
  expect(problems).toEqual([]);
});
