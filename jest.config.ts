import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Config } from 'jest';

const { paths } = (JSON.parse(readFileSync('tsconfig.json', 'utf8')) as { compilerOptions: { paths: object } })
  .compilerOptions;

/** The compiler resolves the aliases, because Jest's own mapping does not reach a test environment's imports. */
const jsc = {
  target: 'es2022',
  baseUrl: process.cwd(),
  paths: { ...paths, '@node-rs/argon2': ['./testing/jest/cheapHashes.ts'] },
  transform: { react: { runtime: 'automatic' } },
};

const shared: Config = {
  runtime: '<rootDir>/testing/jest/Runtime.cjs',
  transform: { '\\.(tsx?|js)$': ['@swc/jest', { jsc }] },
  moduleNameMapper: { '^@noble/hashes/scrypt\\.js$': '<rootDir>/testing/jest/nativeScrypt.ts' },
  // These come as ES modules alone.
  transformIgnorePatterns: [
    '/node_modules/(?!(react-hotkeys-hook|shlex|yaml/browser|@noble/[^/]+|@scure/base|age-encryption|openid-client|oauth4webapi|jose)/)',
  ],
};

const config: Config = {
  testTimeout: 60_000,
  // Jest would leave one of two cores idle, and run every file in a process that never gives memory back.
  maxWorkers: Math.max(2, availableParallelism() - 1),
  workerIdleMemoryLimit: '1GB',
  testSequencer: '<rootDir>/testing/jest/Sequencer.cjs',
  globalSetup: '<rootDir>/testing/jest/temporaryFolder.ts',
  projects: [
    {
      ...shared,
      displayName: 'server',
      testMatch: ['<rootDir>/{contract,locales,server,spreadsheets,testing}/**/*.test.ts'],
    },
    // These need servers that are installed on the machine, so `npm test` leaves them to `npm run test:integration`.
    { ...shared, displayName: 'integration', testMatch: ['<rootDir>/integration/**/*.test.ts'] },
    {
      ...shared,
      displayName: 'console',
      testMatch: ['<rootDir>/{features,kit,src,store}/**/*.test.{ts,tsx}'],
      testEnvironment: '<rootDir>/testing/jest/ConsoleEnvironment.ts',
      setupFilesAfterEnv: ['<rootDir>/testing/jest/production.ts', '<rootDir>/testing/jest/browserGaps.ts'],
      moduleNameMapper: {
        '\\.svg$': '<rootDir>/testing/jest/image.ts',
        '/startWorker$': '<rootDir>/testing/jest/reviewWorker.ts',
        '^@fluentui/react-icons$': '<rootDir>/testing/jest/icons.ts',
      },
    },
  ],
};

export default config;
