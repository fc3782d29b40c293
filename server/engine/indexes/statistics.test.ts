import { rmSync } from 'node:fs';
import { openOldFormat } from '@testing/oldFormats';
import { newFolder, serving } from '@testing/trail';
import { sql } from '../../storage/sql';
import { schemaOf } from '../models/schema';

const stepsOf = (database, query) => database.all(sql`explain query plan ${query}`).map(({ detail }) => detail);

let folder;
beforeEach(() => {
  folder = newFolder();
  const old = openOldFormat(3, folder);
  old.runScript('analyze');
  old.close();
});
afterEach(() => rmSync(folder, { recursive: true }));

test('no deletion goes through a table for what refers to the row, whatever statistics the data came with', async () => {
  await serving(folder, ({ services: { database, models } }) => {
    const steps = schemaOf(models).flatMap(({ table }) =>
      stepsOf(database, sql`delete from ${sql.ref(table)} where id = 'any'`).map((step) => `${table}: ${step}`),
    );
    expect(steps).toContainEqual(expect.stringMatching(/^assets: SEARCH accounts/));
    expect(steps.filter((step) => step.includes('SCAN'))).toEqual([]);
  });
});

test('a query takes the index that narrows it most, and not that of the organisation or the system user', async () => {
  const expected = [
    ["assets where org_id = 'a' and ip = 'b' order by hostname_key", '(org_id=? AND ip=?)'],
    ["assets where org_id = 'a' and ip = 'b' and domain is null", '(org_id=? AND ip=?)'],
    ["assets where hostname = 'a'", '(ANY(org_id) AND hostname=?)'],
    ["nodes where org_id = 'a' and parent_key = '1' order by full_value_key", 'parent_key=?)'],
    ["accounts where systemuser = 'a' and asset in (select value from json_each('[]'))", '(asset=? AND systemuser=?)'],
  ];
  await serving(folder, ({ services: { database } }) => {
    for (const [query, index] of expected)
      expect(stepsOf(database, sql.raw(`select * from ${query}`))[0]).toContain(index);
  });
});
