import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const CHECKOUT = join(__dirname, '../..');

type Packages = Record<string, { version?: string; optional?: boolean }>;

const packagesIn = (lockFile: string): Packages =>
  (JSON.parse(readFileSync(lockFile, 'utf8')) as { packages: Packages }).packages;

/** Whether this checkout has installed every package that the folder's lock file names. */
function canSharePackages(folder: string): boolean {
  const installed = packagesIn(join(CHECKOUT, 'node_modules/.package-lock.json'));
  return Object.entries(packagesIn(join(folder, 'package-lock.json'))).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
}

function resolveCommit(name: string): string {
  try {
    const words = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`];
    return execFileSync('git', words, { cwd: CHECKOUT, encoding: 'utf8' }).trim();
  } catch {
    throw new Error(`--against takes a commit of this repository, and ${name} is none.`);
  }
}

/** Builds a commit's console in the temporary folder, once. Returns the folder of its files. */
export function buildConsoleOf(name: string): string {
  const commit = resolveCommit(name);
  const folder = join(tmpdir(), `gatehouse-build-${commit}`);
  const built = join(folder, 'dist/console');
  const stamp = join(folder, 'built');
  if (existsSync(stamp)) return built;

  console.error(`Building ${name} in ${folder}.`);
  const run = (command: string, ...words: string[]): void =>
    void execFileSync(command, words, { cwd: folder, stdio: ['ignore', 2, 2] });
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  run('git', '-C', CHECKOUT, 'archive', '--output', join(folder, 'source.tar'), commit);
  run('tar', '-xf', 'source.tar');
  if (canSharePackages(folder)) symlinkSync(join(CHECKOUT, 'node_modules'), join(folder, 'node_modules'));
  else run('npm', 'ci', '--include=dev', '--ignore-scripts');
  run(process.execPath, 'node_modules/webpack-cli/bin/cli.js', '--config-name', 'console');
  rmSync(join(folder, 'node_modules'), { recursive: true });
  writeFileSync(stamp, '');
  return built;
}
