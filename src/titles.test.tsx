import { act, cleanup, fireEvent, waitFor } from '@testing-library/react';
import { RESOURCES } from '@contract/endpoints';
import { buildUrl } from '@contract/api/http';
import { PROTOCOLS } from '@contract/assets/protocols';
import { collectContents } from '@kit/registry/catalogue';
import { fillDemo } from '@server/demo';
import { PASSWORD, server, tapRequests } from '@testing/console';
import { openConsole } from '@testing/screens';
import { newUser } from '@testing/server';
import { FEATURES } from './features';

/** The titles of each set of columns, filters, facts or inputs that has been on screen, hidden ones too. */
const mockShown = new Map<string, [field: string, title: string][]>();
const mockRecord = (place: string, titles) => mockShown.set(`${place} at ${location.pathname}`, titles) && null;

// Recording stands in for drawing, which keeps a walk through every page quick.
jest.mock('../kit/list/parts/ListBody', () => ({
  ListBody({ list: { definition, columns, filters, fields, titleOf, hasRowActions } }) {
    const t = jest.requireActual('../kit/text/useText').useText();
    if (!fields) return <div aria-busy />;
    mockRecord(
      `filters of ${definition.id}`,
      filters.map(({ key, label }) => [key, label]),
    );
    return mockRecord(`columns of ${definition.id}`, [
      ...columns.map((column) => [column.field, titleOf(column)]),
      ...(hasRowActions ? [['the row menu', t('list.actions')]] : []),
    ]);
  },
}));
jest.mock('../kit/form/FormFields', () => ({
  FormFields({ form }) {
    const t = jest.requireActual('../kit/text/useText').useText();
    const fields = form.groups.flatMap((group) => group.fields);
    const titles = fields.map(({ field, title, metadata }) => [field, title ? t(title) : (metadata.label ?? field)]);
    return mockRecord(`inputs from ${fields.map(({ field }) => field)}`, titles);
  },
}));
jest.mock('../kit/values/Facts', () => ({
  Facts({ resource, fields, facts }) {
    const titleOf = jest.requireActual('../kit/values/useTitleOf').useTitleOf(resource, fields);
    const shown = facts.map((fact) => (typeof fact === 'string' ? { field: fact } : fact));
    return mockRecord(
      `facts from ${shown[0]?.field}`,
      shown.map((fact) => [fact.field, titleOf(fact)]),
    );
  },
}));

const FOREIGN = 'From the server';
const { pages } = collectContents(FEATURES, async () => {});
const paths: string[] = [];

beforeAll(async () => {
  server.asSystem((context) => fillDemo(context, PASSWORD));
  await server.admin.post('/users/users/', newUser('plain'));
  await (await server.signIn('plain')).patch('/users/profile/', { is_first_login: false });
  const [filter] = await server.admin.get('/assets/cmd-filters/');
  for (const { path, resource } of pages) {
    const { path: collection, parameters } = RESOURCES[resource ?? 'tasks'];
    const [record] = path.includes(':id')
      ? await server.admin.get(
          buildUrl(collection, { ...parameters, ...(resource === 'commandRules' && { filter: filter.id }) }),
        )
      : [];
    paths.push(buildUrl(path, { id: record?.id, filter: resource === 'commandRules' ? filter.id : undefined }));
  }
  paths.push(...PROTOCOLS.map((protocol) => `/assets/system-users/create?protocol=${protocol}`));
});

let unanswered = 0;

async function settle() {
  for (let calm = 0; calm < 3; calm = unanswered ? 0 : calm + 1)
    await act(() => new Promise((done) => setTimeout(done, 5)));
  await waitFor(() => expect(document.querySelector('[aria-busy="true"]')).toBeNull());
}

async function visit(path: string) {
  act(() => {
    history.pushState({ key: 'visit', idx: history.state.idx + 1 }, '', `/ui${path}`);
    dispatchEvent(new PopStateEvent('popstate'));
  });
  await settle();
  // Its list starts only after its storages have been read.
  if (location.pathname === '/ui/terminal/commands')
    await waitFor(() => expect([...mockShown.keys()]).toContain(`columns of commands at /ui${path}`));
  for (const tab of document.querySelectorAll('[role="tab"][aria-selected="false"]')) {
    fireEvent.click(tab);
    await settle();
  }
}

test.each(['en', 'cn'])(
  'in %s every column, filter, fact and input has a title of ours, and no two of one list or card share it',
  async (language) => {
    mockShown.clear();
    tapRequests(async (request, send) => {
      unanswered += 1;
      const response = await send(request).finally(() => (unanswered -= 1));
      if (request.method !== 'OPTIONS') return response;
      const relabel = (key, value) => (key === 'label' && typeof value === 'string' ? FOREIGN : value);
      return Response.json(JSON.parse(await response.text(), relabel), { status: response.status });
    });
    for (const username of ['admin', 'plain']) {
      await openConsole('/users/profile', username, language);
      for (const path of paths) await visit(path);
      cleanup();
    }
    const faults = [...mockShown].flatMap(([place, titles]) =>
      titles.flatMap(([field, title], index) => {
        if (title === FOREIGN || title === field) return `${place}: ${field} has no title`;
        // A form may ask one question in two ways, of which it shows one.
        const twin = !place.startsWith('inputs') && titles.slice(0, index).find(([, other]) => other === title);
        return twin ? `${place}: ${twin[0]} and ${field} are both "${title}"` : [];
      }),
    );
    expect(faults).toEqual([]);
    const places = [...mockShown.keys()].join('\n');
    for (const list of ['assets', 'commands', 'grantedApplications', 'myApplications.db'])
      expect(places).toContain(`columns of ${list} `);
  },
  600_000,
);
