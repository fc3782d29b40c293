import { rmSync } from 'node:fs';
import { openOldFormat } from '@testing/oldFormats';
import { newFolder, serving } from '@testing/trail';
import { sql } from '../../storage/sql';
import { schemaOf } from '../models/schema';

test('no deletion goes through a table for what refers to the row, whatever statistics the data came with', async () => {
  const folder = newFolder();
  const old = openOldFormat(3, folder);
  old.runScript('analyze');
  old.close();
  await serving(folder, ({ services: { database, models } }) => {
    const steps = schemaOf(models).flatMap(({ table }) =>
      database
        .all(sql`explain query plan delete from ${sql.ref(table)} where id = 'any'`)
        .map(({ detail }) => `${table}: ${detail}`),
    );
    expect(steps).toContainEqual(expect.stringMatching(/^assets: SEARCH accounts/));
    expect(steps.filter((step) => step.includes('SCAN'))).toEqual([]);
  });
  rmSync(folder, { recursive: true });
});
