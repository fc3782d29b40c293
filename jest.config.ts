import { readFileSync } from 'node:fs';
import type { Config } from 'jest';

const { paths } = (JSON.parse(readFileSync('tsconfig.json', 'utf8')) as { compilerOptions: { paths: object } })
  .compilerOptions;

const shared: Config = {
  // The compiler resolves the aliases, because Jest's own mapping does not reach a test environment's imports.
  transform: {
    '\\.(tsx?|js)$': [
      '@swc/jest',
      { jsc: { target: 'es2022', baseUrl: process.cwd(), paths, transform: { react: { runtime: 'automatic' } } } },
    ],
  },
  transformIgnorePatterns: ['/node_modules/(?!react-hotkeys-hook/)'],
};

const config: Config = {
  testTimeout: 60_000,
  projects: [
    { ...shared, displayName: 'server', testMatch: ['<rootDir>/{contract,locales,server,testing}/**/*.test.ts'] },
    {
      ...shared,
      displayName: 'console',
      testMatch: ['<rootDir>/{features,kit,src,store}/**/*.test.{ts,tsx}'],
      testEnvironment: '<rootDir>/testing/ConsoleEnvironment.ts',
      setupFilesAfterEnv: ['<rootDir>/testing/browserGaps.ts'],
      moduleNameMapper: { '\\.svg$': '<rootDir>/testing/image.ts' },
    },
  ],
};

export default config;
