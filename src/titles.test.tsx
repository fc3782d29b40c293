import { PROTOCOLS } from '@contract/assets/protocols';
import { prepareWalk, startWalk, type Stop, visitWithTabs } from '@testing/walk';

/** The titles of each set of columns, filters, facts or inputs that has been on screen, hidden ones too. */
const mockShown = new Map<string, [field: string, title: string][]>();
const mockRecord = (place: string, titles) => mockShown.set(`${place} at ${location.pathname}`, titles) && null;

// Recording stands in for drawing, which keeps a walk through every page quick.
jest.mock('../kit/list/table/Table', () => ({
  Table({ shape, isReady, hasActions }) {
    const t = jest.requireActual('../kit/text/useText').useText();
    if (!isReady) return <div aria-busy />;
    return mockRecord(`columns of ${shape.id}`, [
      ...shape.columns.map(({ field, label }) => [field, label]),
      ...(hasActions ? [['the row menu', t('list.actions')]] : []),
    ]);
  },
}));
jest.mock('../kit/list/search/SearchBar', () => ({
  SearchBar: ({ options, schema }) =>
    mockRecord(
      `filters of ${options.definition.id}`,
      schema.filters.map(({ key, label }) => [key, label]),
    ),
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
let stops: Stop[];

beforeAll(async () => {
  const forms = PROTOCOLS.map((protocol): Stop => {
    const path = `/assets/system-users/create?protocol=${protocol}`;
    return { path, address: path, roles: ['admin'] };
  });
  stops = [...(await prepareWalk()), ...forms];
});

async function withForeignLabels(request: Request, response: Response) {
  if (request.method !== 'OPTIONS') return response;
  const relabel = (key, value) => (key === 'label' && typeof value === 'string' ? FOREIGN : value);
  return Response.json(JSON.parse(await response.text(), relabel), { status: response.status });
}

test.each(['en', 'cn'])(
  'in %s every column, filter, fact and input has a title of ours, and no two of one list or card share it',
  async (language) => {
    mockShown.clear();
    for (const role of ['admin', 'user'] as const) {
      jest.restoreAllMocks();
      await startWalk(role, 'enterprise', language, withForeignLabels);
      for (const { address, roles } of stops) if (roles.includes(role)) await visitWithTabs(address, () => {});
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
