import { execFile, execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { connect, startGatehouse, temporaryFolder } from '../e2e/support/gatehouse';

const ROOT = join(__dirname, '..');

// Compiling SQLite takes minutes, so its installer is offered the binary that this checkout has already.
const prebuilds = temporaryFolder();
beforeAll(() => {
  const manifest = require.resolve('better-sqlite3/package.json');
  const target = `node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  const archive = join(prebuilds, `better-sqlite3-v${jest.requireActual(manifest).version}-${target}.tar.gz`);
  execFileSync('tar', ['-czf', archive, '-C', dirname(manifest), 'build/Release/better_sqlite3.node']);
});

const npm = async (folder: string, ...given: string[]) =>
  (
    await promisify(execFile)('npm', [...given, '--prefer-offline', '--no-audit', '--no-fund'], {
      cwd: folder,
      env: { ...process.env, npm_config_better_sqlite3_local_prebuilds: prebuilds },
      maxBuffer: Infinity,
    })
  ).stdout;

function emptyProject() {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'package.json'), '{}');
  return folder;
}

/** Runs the command that `npx gatehouse` runs, and uses what needs the package's other files. */
async function expectDemoIn(folder: string) {
  expect(await npm(folder, 'exec', '--no', '--call', 'gatehouse --version')).toMatch(/^\d+\.\d+\.\d+\n$/);
  const server = await startGatehouse(['--demo', '--data', join(folder, 'demo')], {}, [
    join(folder, 'node_modules/.bin/gatehouse'),
  ]);
  try {
    const page = await (await fetch(`${server.url}/ui/`)).text();
    const script = await fetch(server.url + /src="([^"]+\.js)"/.exec(page)[1]);
    expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')]);
    const { token } = await connect(server.url);
    const exported = await fetch(`${server.url}/api/v1/assets/assets/?format=csv`, {
      headers: { authorization: `Bearer ${token}` },
    });
    expect(await exported.text()).toContain('shop-prod-web-01');
  } finally {
    await server.stop();
  }
  const backUp = 'GATEHOUSE_BACKUP_PASSPHRASE=words gatehouse backup demo.tar.gz.age --data demo';
  expect(await npm(folder, 'exec', '--no', '--call', backUp)).toContain('It is encrypted');
}

test('the packed file installs in an empty folder and serves the demo', async () => {
  const folder = emptyProject();
  const [{ filename, files }] = JSON.parse(
    await npm(ROOT, 'pack', '--json', '--ignore-scripts', '--pack-destination', folder),
  );
  const tops = new Set(files.map(({ path }) => path.split('/')[0]));
  expect([...tops].filter((name) => name !== 'LICENSE').sort()).toEqual([
    'CHANGELOG.md',
    'README.md',
    'bin',
    'deploy',
    'dist',
    'docs',
    'package.json',
  ]);
  await npm(folder, 'install', `./${filename}`);
  await expectDemoIn(folder);
}, 300_000);

// npm clones the last commit, installs everything, builds, and installs again, which takes several minutes.
(process.env.INSTALL_FROM_GIT ? test : test.skip)(
  'a git URL installs in an empty folder and serves the demo',
  async () => {
    const folder = emptyProject();
    await npm(folder, 'install', `git+${pathToFileURL(ROOT).href}`);
    await expectDemoIn(folder);
  },
  1_800_000,
);
