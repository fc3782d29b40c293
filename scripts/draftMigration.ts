// Writes the next migration: the SQL that takes the migrated schema to the one that the models call for.
import { readFileSync, writeFileSync } from 'node:fs';
import { MODELS } from '../server/domains';
import { missingStatements } from '../server/engine/models/schema';
import { Database } from '../server/storage/database';
import { migrate } from '../server/storage/migrate';
import { MIGRATIONS } from '../server/storage/migrations';

const LIST = 'server/storage/migrations/index.ts';

function draft(): string {
  const database = new Database(':memory:');
  migrate(database);
  const statements = missingStatements(database, MODELS);
  if (statements.length === 0) return 'The migrations already create every table, column and index.';
  const entry = `  \`\n${statements.join('\n\n')}\n\`,\n`;
  writeFileSync(
    LIST,
    readFileSync(LIST, 'utf8').replace(/\];\n$/, () => `${entry}];\n`),
  );
  return `Added format ${MIGRATIONS.length + 1} to ${LIST}. Check that it gives existing rows the right values.`;
}

console.log(draft());
