// Writes the next migration: the SQL that takes the migrated schema to the one that the models call for.
import { readFileSync, writeFileSync } from 'node:fs';
import { MODELS } from '../server/domains';
import { missingStatements } from '../server/engine/models/schema';
import { Database } from '../server/storage/database';
import { migrate } from '../server/storage/migrate';
import { MIGRATIONS } from '../server/storage/migrations';

const FOLDER = 'server/storage/migrations';

function draft(name: string | undefined): string {
  if (!name || !/^[a-z][A-Za-z]*$/.test(name)) throw new Error('Usage: npm run migration camelCaseName');
  const database = new Database(':memory:');
  migrate(database);
  const statements = missingStatements(database, MODELS);
  if (statements.length === 0) return 'The migrations already create every table, column and index.';
  const file = `${String(MIGRATIONS.length + 1).padStart(4, '0')}-${name}`;
  writeFileSync(`${FOLDER}/${file}.ts`, `export const ${name} = \`\n${statements.join('\n\n')}\n\`;\n`);
  const index = readFileSync(`${FOLDER}/index.ts`, 'utf8');
  writeFileSync(
    `${FOLDER}/index.ts`,
    `import { ${name} } from './${file}';\n${index.replace(/,?\s*\];\n$/, `, ${name}];\n`).replace('[, ', '[')}`,
  );
  return `Wrote ${FOLDER}/${file}.ts. Check that it gives existing rows the right values.`;
}

console.log(draft(process.argv[2]));
