// Installs and builds whatever is stale, so that each npm script works in a fresh clone. It may use Node alone.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BUILD_INPUTS = [
  'contract',
  'features',
  'kit',
  'locales',
  'server',
  'spreadsheets',
  'src',
  'store',
  'package.json',
  'package-lock.json',
  'webpack.config.ts',
];
const BUILD_STAMP = 'dist/.stamp';

/**
 * @param {string} notice
 * @param {string} command
 * @returns {void}
 */
function run(notice, command) {
  console.error(notice);
  const { status } = spawnSync(command, {
    shell: true,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, GATEHOUSE_PREPARING: '1' },
  });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {};
}

/**
 * Goes by npm's own record, so that packages which were installed by hand count too.
 * @returns {boolean}
 */
function isInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  const wanted = Object.entries(packagesIn('package-lock.json')).filter(([path, { optional }]) => path && !optional);
  // The native module fits one major version of Node.
  const sqliteLoads = () => spawnSync(process.execPath, ['-e', "require('better-sqlite3')(':memory:')"]).status === 0;
  return wanted.every(([path, { version }]) => installed[path]?.version === version) && sqliteLoads();
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  if (!statSync(path).isDirectory()) return /\.test\.tsx?$/.test(path) ? [] : [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/** @returns {void} */
function buildIfStale() {
  const hash = createHash('sha256');
  for (const file of BUILD_INPUTS.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  const fingerprint = hash.digest('hex');
  if (existsSync(BUILD_STAMP) && readFileSync(BUILD_STAMP, 'utf8') === fingerprint) return;
  rmSync(BUILD_STAMP, { force: true });
  run('Building Gatehouse.', 'node node_modules/webpack-cli/bin/cli.js');
  writeFileSync(BUILD_STAMP, fingerprint);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
// npm calls this script to build a git dependency or a tarball, but also at the end of the install begun below.
const isCalledByNpm = process.env.npm_lifecycle_event === 'prepare';
if (isCalledByNpm && process.env.GATEHOUSE_PREPARING) process.exit();
if (!isInstalled())
  run('Installing packages. Where SQLite has to be compiled, this takes a few minutes.', 'npm ci --include=dev');
if (process.argv.includes('--build')) buildIfStale();
