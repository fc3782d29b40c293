import { join } from 'node:path';
import CompressionPlugin from 'compression-webpack-plugin';
import HtmlPlugin from 'html-webpack-plugin';
import Minimizer from 'minimizer-webpack-plugin';
import type { Compiler, Configuration, RuleSetRule } from 'webpack';
import type { Configuration as DevelopmentServer } from 'webpack-dev-server';

const root = process.cwd();
const FOLDERS = ['contract', 'features', 'kit', 'locales', 'server', 'spreadsheets', 'store'];

const resolve: Configuration['resolve'] = {
  extensions: ['.ts', '.tsx', '.js', '.mjs'],
  alias: {
    ...Object.fromEntries(FOLDERS.map((folder) => [`@${folder}`, join(root, folder)])),
    // cron-parser would bring the CommonJS build as a second copy.
    luxon$: join(root, 'node_modules/luxon/build/es6/luxon.mjs'),
  },
};

const typescript: RuleSetRule = {
  test: /\.tsx?$/,
  loader: 'swc-loader',
  options: { jsc: { target: 'es2022', transform: { react: { runtime: 'automatic' } } } },
};

/** A feature's `public.ts` only passes names on, so taking one of them need not bring the others. */
const publicFiles: RuleSetRule = { test: /[\\/]features[\\/][^\\/]+[\\/]public\.ts$/, sideEffects: false };

/** The grid, and everything of a feature but its manifest. */
const LAZY_ONLY = /[\\/]node_modules[\\/]ag-(grid|stack)|^[\\/]features[\\/](?![^\\/]+[\\/]manifest\.ts$)/;

const POPUP_CODE =
  /node_modules[\\/](tabster|@floating-ui|@fluentui[\\/]react-(dialog|menu|popover|portal|positioning|tooltip)[\\/])/;

const FORM_CODE =
  /node_modules[\\/]@fluentui[\\/]react-(message-bar|radio|textarea)[\\/]|kit[\\/]form[\\/](Form\w+|useForm|fields|inputs[\\/]\w+Inputs)\./;

/** One static import in a manifest would pull whole features into start-up, with no other sign than a slow load. */
export function keepEntrySmall(compiler: Compiler): void {
  compiler.hooks.thisCompilation.tap('keepEntrySmall', (compilation) => {
    // Before modules are concatenated, while each still has its own file.
    compilation.hooks.afterChunks.tap('keepEntrySmall', (chunks) => {
      const files = [...chunks]
        .filter((chunk) => chunk.canBeInitial())
        .flatMap((chunk) => compilation.chunkGraph.getChunkModules(chunk))
        .map((module) => module.nameForCondition()?.replace(compiler.context, '') ?? '');
      for (const file of files.filter((name) => LAZY_ONLY.test(name)).slice(0, 10)) {
        compilation.errors.push(
          new compiler.webpack.WebpackError(`${file} is in the entry chunk. Load it with import().`),
        );
      }
    });
  });
}

function developmentServer(apiPort: string): DevelopmentServer {
  return {
    host: '127.0.0.1',
    port: 8080,
    hot: false,
    static: false,
    historyApiFallback: { index: '/ui/index.html' },
    // The default path, /ws, is the API's.
    webSocketServer: { options: { path: '/ui/reload' } },
    proxy: [{ context: (path) => !path.startsWith('/ui'), target: `http://127.0.0.1:${apiPort}`, ws: true }],
  };
}

function consoleBuild(isProduction: boolean, apiPort = '8081'): Configuration {
  const compressed = { test: /\.js$/, minRatio: Infinity };
  return {
    name: 'console',
    entry: { early: './src/early.ts', main: './src/index.tsx' },
    output: {
      path: join(root, 'dist/console'),
      publicPath: '/ui/',
      filename: isProduction ? 'bundles/[name].[contenthash:12].js' : 'bundles/[name].js',
      assetModuleFilename: '[name][ext]',
      clean: true,
    },
    resolve,
    module: {
      rules: [
        typescript,
        publicFiles,
        { test: /\.svg$/, type: 'asset/resource' },
        { test: /\.css$/, type: 'asset/source' },
      ],
    },
    optimization: {
      minimizer: [new Minimizer({ minify: Minimizer.swcMinify })],
      splitChunks: {
        cacheGroups: {
          // Apart from the application's own code, the grid stays cached across upgrades.
          grid: { test: /[\\/]node_modules[\\/]ag-/, name: 'grid', chunks: 'async', priority: 2 },
          luxon: { test: /[\\/]node_modules[\\/]luxon/, name: 'luxon', chunks: 'async', priority: 2 },
          // A list is painted without these three.
          addresses: {
            test: /[\\/]node_modules[\\/]ipaddr/,
            name: 'addresses',
            chunks: 'async',
            enforce: true,
            priority: 2,
          },
          popups: { test: POPUP_CODE, name: 'overlays', chunks: 'async', priority: 2 },
          forms: { test: FORM_CODE, minChunks: 5, name: 'forms', chunks: 'async', priority: 2 },
          // What most screens use would otherwise come as dozens of small files, which compress badly.
          screens: { minChunks: 20, name: 'screens', chunks: 'async', priority: 1 },
        },
      },
    },
    plugins: [
      new HtmlPlugin({
        template: 'src/index.html',
        chunks: ['early', 'main'],
        chunksSortMode: 'manual',
        templateParameters: (compilation) => ({
          preloads: compilation.namedChunkGroups.get('lists')?.getFiles() ?? [],
        }),
      }),
      keepEntrySmall,
      isProduction && new CompressionPlugin({ ...compressed, algorithm: 'gzip' }),
      isProduction &&
        new CompressionPlugin({ ...compressed, algorithm: 'brotliCompress', filename: '[path][base].br' }),
    ],
    devtool: isProduction ? false : 'cheap-module-source-map',
    performance: false,
    devServer: developmentServer(apiPort),
  };
}

/** Each of the server's threads keeps its source in memory, where one Chinese character doubles the size of all. */
function asciiOnly({ hooks, webpack }: Compiler): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  hooks.thisCompilation.tap('asciiOnly', (compilation) =>
    compilation.hooks.processAssets.tap('asciiOnly', (assets) => {
      for (const [name, source] of Object.entries(assets)) {
        const text = String(source.source()).replace(/[\x80-\uffff]/g, escaped);
        compilation.updateAsset(name, new webpack.sources.RawSource(text));
      }
    }),
  );
}

/** Most threads never call these, and each would hold 3 MB for them. */
const SELDOM_USED = /^(@xterm\/headless|prom-client|cron-parser|fflate|tar-stream|@noble\/hashes\/.+)$/;

const loadingOf = (name: string): string =>
  SELDOM_USED.test(name)
    ? `var new Proxy({}, { get: (kept, key) => (kept[key] ??= require('${name}')[key]) })`
    : `commonjs ${name}`;

const serverBuild: Configuration = {
  name: 'server',
  target: 'node20',
  entry: {
    main: './server/cli/main.ts',
    thread: './server/threads/thread.ts',
    journal: './server/threads/journalThread.ts',
    verify: './server/domains/trail/verifying/thread.ts',
    table: './server/domains/transfer/tableThread.ts',
  },
  output: { path: join(root, 'dist/server'), clean: true },
  resolve,
  module: { rules: [typescript] },
  // Packages stay in node_modules, as some of them are native.
  externals: ({ request = '' }, done) => {
    const isOwn = /^[./]/.test(request) || FOLDERS.some((folder) => request.startsWith(`@${folder}/`));
    done(undefined, isOwn ? undefined : loadingOf(request));
  },
  node: { __dirname: false },
  optimization: { minimize: false },
  plugins: [asciiOnly],
  devtool: false,
};

export default function configure(
  { apiPort }: { apiPort?: string },
  { mode = 'production' }: Pick<Configuration, 'mode'>,
): Configuration[] {
  return [consoleBuild(mode === 'production', apiPort), serverBuild].map((build) => ({
    ...build,
    mode,
    stats: 'errors-warnings',
  }));
}
