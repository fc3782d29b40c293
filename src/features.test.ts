import { Catalogue, collectContents } from '@kit/registry/catalogue';
import { FEATURES } from './features';
import { withoutHashRoute } from './hashLinks';

const contents = collectContents(FEATURES, async () => {});
const catalogueFor = (role: number, isLicensed = true) =>
  new Catalogue(contents, { role, settings: { XPACK_ENABLED: isLicensed, XPACK_LICENSE_IS_VALID: isLicensed } as any });

test.each([146, 18, 2, 1])(
  'for role %i no two destinations share an id, a path or keys, and there is a home page',
  (role) => {
    const { pages, links, redirects } = catalogueFor(role);
    for (const key of ['id', 'path', 'keys']) {
      const values = [...pages, ...links].map((each) => each[key]).filter(Boolean);
      expect(values).toEqual([...new Set(values)]);
    }
    expect([...pages.map(({ path }) => path), ...redirects.map(([from]) => from)]).toContain('/');
  },
);

test('the super bit alone opens no super-admin page', () => {
  const superAuditor = 128 | 2 | 1;
  expect([146, superAuditor, 18].map((role) => catalogueFor(role).link('platforms', 'list'))).toEqual([
    '/assets/platforms',
    undefined,
    undefined,
  ]);
});

test('a section leads to its first page that the licence allows', () => {
  expect(
    [true, false].map((isLicensed) => new Map(catalogueFor(18, isLicensed).redirects).get('/applications')),
  ).toEqual(['/applications/remote-apps', '/applications/databases']);
});

test('every page and tab has code behind it', async () => {
  for (const { load } of [...contents.pages, ...contents.tabs, ...contents.parts])
    expect((await load()).default).toEqual(expect.any(Function));
});

test("a core's mail link becomes a real path on this origin", () => {
  expect(
    ['#/users/profile/?activeTab=SSHUpdate', '#//example.com', '#top'].map((hash) => withoutHashRoute({ hash })),
  ).toEqual(['/ui/users/profile/?activeTab=SSHUpdate', '/ui/example.com', undefined]);
});
