// Installs and builds whatever is stale, so that each npm script works in a fresh clone. It may use Node alone.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const BUILD_INPUTS = [
  'contract',
  'features',
  'kit',
  'locales',
  'server',
  'src',
  'store',
  'package.json',
  'package-lock.json',
  'webpack.config.ts',
];

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  if (!statSync(join(root, path)).isDirectory()) return /\.test\.tsx?$/.test(path) ? [] : [path];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/**
 * Runs `command` unless `stamp` shows that it has run on these very inputs.
 * @param {{ notice: string, stamp: string, inputs: string[], salt?: string, command: string }} step
 * @returns {void}
 */
function refresh({ notice, stamp, inputs, salt = '', command }) {
  const hash = createHash('sha256').update(salt);
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(join(root, file)));
  const fingerprint = hash.digest('hex');
  const stampFile = join(root, stamp);
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === fingerprint) return;
  console.error(notice);
  rmSync(stampFile, { force: true });
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stampFile, fingerprint);
}

refresh({
  notice: 'Installing packages. Where SQLite has to be compiled, this takes a few minutes.',
  stamp: 'node_modules/.gatehouse-stamp',
  inputs: ['package-lock.json'],
  // Native modules fit one Node ABI.
  salt: process.versions.modules,
  command: 'npm ci --include=dev',
});

if (process.argv.includes('--build')) {
  refresh({
    notice: 'Building Gatehouse.',
    stamp: 'dist/.stamp',
    inputs: BUILD_INPUTS,
    command: 'npx --no -- webpack',
  });
}
