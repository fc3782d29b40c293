import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import webpack from 'webpack';
import { keepEntrySmall } from '../webpack.config';

// A guard that never fires looks the same as a clean project, so each is shown a fault here.

let folder: string;
beforeEach(() => (folder = realpathSync(mkdtempSync(join(tmpdir(), 'gatehouse-')))));
afterEach(() => rmSync(folder, { recursive: true }));

function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

async function buildErrors(manifest: string) {
  write({
    'index.js': "import './features/assets/manifest.ts';",
    'features/assets/manifest.ts': manifest,
    'features/assets/labels/screens.ts': "import 'ag-grid-community'; console.log('screens');",
    'node_modules/ag-grid-community/index.js': "console.log('grid');",
  });
  const config = {
    mode: 'production',
    context: folder,
    entry: './index.js',
    output: { path: join(folder, 'out') },
    optimization: { minimize: false },
    plugins: [keepEntrySmall],
  } as const;
  const stats: any = await new Promise((done, fail) =>
    webpack(config as any, (error, result) => (error ? fail(error) : done(result))),
  );
  return stats.compilation.errors.map(({ message }) => message.split(' ')[0]).sort();
}

test('the build passes when a manifest loads its screens lazily', async () => {
  expect(await buildErrors("window.load = () => import('./labels/screens.ts');")).toEqual([]);
});

test('the build fails when a screen and the grid land in the entry chunk', async () => {
  expect(await buildErrors("import './labels/screens.ts';")).toEqual([
    '/features/assets/labels/screens.ts',
    '/node_modules/ag-grid-community/index.js',
  ]);
});

/** The rules that these files break, each with the file that breaks it. */
function violations(files: Record<string, string>) {
  write(files);
  for (const name of ['tsconfig.json', '.dependency-cruiser.mjs']) copyFileSync(name, join(folder, name));
  const command = resolve('node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
  const { stdout, status } = spawnSync(process.execPath, [command, ...Object.keys(files)], {
    cwd: folder,
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: '0' },
  });
  expect(status).not.toBe(0);
  return [...stdout.matchAll(/error ([\w-]+: \S+)/g)].map(([, violation]) => violation).sort();
}

test('the dependency check refuses upward imports, side doors into a feature, and cycles of files or domains', () => {
  expect(
    violations({
      'store/a.ts': "import '@kit/b';",
      'kit/b.ts': "import './c';",
      'kit/c.ts': "import './b';",
      'features/one/a.ts': "import '@features/two/inner'; import '@features/two/public';",
      'features/two/inner.ts': '',
      'features/two/public.ts': '',
      // No file is in a cycle here, but the two domains are.
      'server/domains/index.ts': readFileSync('server/domains/index.ts', 'utf8'),
      'server/domains/assets/a.ts': "import '../identity/b';",
      'server/domains/assets/c.ts': 'export type C = 1;',
      'server/domains/identity/b.ts': "import type { C } from '../assets/c';",
    }),
  ).toEqual([
    'domains-import-downwards: server/domains/identity/b.ts',
    'features-meet-in-public: features/one/a.ts',
    'no-cycles: kit/b.ts',
    'store-imports: store/a.ts',
  ]);
});

test('the linter refuses a way past a scope, a side door to the server, and tricks that only save lines', () => {
  const script = `
    import { ESLint } from 'eslint';
    import typescript from 'typescript-eslint';
    const linter = new ESLint({ overrideConfig: typescript.configs.disableTypeChecked });
    for (const [filePath, text] of JSON.parse(process.argv[1])) {
      const [{ messages }] = await linter.lintText(text, { filePath });
      console.log(messages.map(({ ruleId }) => ruleId).join() || 'allowed');
    }`;
  const samples = [
    ['server/domains/assets/a.ts', 'context.unscoped();'],
    ['server/domains/assets/a.ts', 'context.within(ROOT_ORGANISATION_ID);'],
    ['server/domains/common/beyondScope.ts', 'context.unscoped();'],
    ['features/assets/a.ts', "window.fetch('/');"],
    ['features/assets/a.ts', 'export const [a, b] = [1, 2];'],
    ['contract/a.ts', 'export const c = { ...{ a, b } };'],
  ];
  const flags = ['--input-type=module', '--eval', script, JSON.stringify(samples)];
  expect(spawnSync(process.execPath, flags, { encoding: 'utf8' }).stdout.trim().split('\n')).toEqual([
    'no-restricted-syntax',
    'no-restricted-syntax',
    'allowed',
    'no-restricted-globals',
    'no-restricted-syntax',
    'no-restricted-syntax',
  ]);
});
