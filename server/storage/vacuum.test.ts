import { createTestServer, newAsset } from '@testing/server';
import { sql } from './sql';

// The search indexes and the placements refer to rows by `rowid`. SQLite renumbers a table only if it has no index.
test('every table of records has a primary key or an index, which makes VACUUM keep its row numbers', async () => {
  const { database } = (await createTestServer()).services;
  expect(
    database.all(sql`select name from pragma_table_list as tables where type = 'table' and name not like 'sqlite%'
      and name not glob '*_queue'
      and not exists (select 1 from pragma_index_list(tables.name))
      and not exists (select 1 from pragma_table_info(tables.name) where pk)`),
    // It holds one row, to which nothing refers. The queues are empty outside a transaction.
  ).toEqual([{ name: 'key_check' }]);
});

test('searches and subtrees find the same rows after a VACUUM that follows deletions', async () => {
  const { admin, services } = await createTestServer();
  const hosts = await admin.post(
    '/assets/assets/',
    Array.from({ length: 40 }, (_, index) =>
      newAsset(`${index % 4 === 3 ? 'straße' : 'host'}-${index}x`, { nodes_display: [`rack${index % 10}`] }),
    ),
  );
  for (const { id } of hosts.slice(0, 10)) await admin.delete(`/assets/assets/${id}/`);
  services.database.runScript('vacuum');
  const found = async (query) => (await admin.get(`/assets/assets/?${query}`)).map(({ hostname }) => hostname);
  expect(await found('search=host-12x')).toEqual(['host-12x']);
  expect(await found('search=strasse-19x')).toEqual(['straße-19x']);
  expect(await found(`node_id=${hosts[14].nodes[0]}`)).toEqual(['host-14x', 'host-24x', 'host-34x']);
  services.database.runScript("insert into assets_text (assets_text, rank) values ('integrity-check', 1)");
});
