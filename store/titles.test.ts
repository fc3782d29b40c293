import { Titles } from '@spreadsheets/titles';
import { startStore, tapRequests } from '@testing/console';
import { preferencesChanged } from './preferences';
import { resourceApi } from './resourceApi';

const POST = {
  hostname: { type: 'string', label: '主机的叫法' },
  domain_display: { type: 'field', label: 'Domain display', read_only: true },
  attrs: { type: 'nested object', label: 'Attrs', children: { host: { type: 'string', label: 'Rechner' } } },
  rack: { type: 'string', label: 'Rack' },
};

async function described(language: 'en' | 'cn') {
  const { send, store } = await startStore();
  store.dispatch(preferencesChanged({ language }));
  tapRequests(({ method }) =>
    method === 'OPTIONS' ? Promise.resolve(Response.json({ actions: { POST } })) : undefined,
  );
  return (await send(resourceApi('assets').metadata)).actions.POST;
}

test.each([
  ['en', ['Hostname', 'Domain', 'Host', 'Rack']],
  ['cn', ['主机名', '网域', '主机', 'Rack']],
] as const)("in %s a field has our title, and the server's only where we know none", async (language, titles) => {
  const { hostname, domain_display, attrs, rack } = await described(language);
  expect([hostname, domain_display, attrs.children.host, rack].map(({ label }) => label)).toEqual(titles);
});

test("an import still knows a column by the server's label", async () => {
  const titles = new Titles('assets', await described('en'), []);
  expect(titles.match({ titles: ['主机的叫法'], rows: [] } as any)).toEqual(['hostname']);
});
