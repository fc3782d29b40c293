import jsxA11y from 'eslint-plugin-jsx-a11y';
import reactHooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.{ts,tsx}', 'e2e/**', 'integration/**', 'testing/**'];

const LINE_SAVERS = [
  { selector: ':matches(SpreadElement, JSXSpreadAttribute) > ObjectExpression', message: 'Write one name a line.' },
  { selector: 'VariableDeclarator[id.type="ArrayPattern"] > ArrayExpression', message: 'Write one name a line.' },
];

const BEYOND_SCOPE = [
  { selector: 'MemberExpression[property.name="unscoped"]', message: 'Use an entry point of common/beyondScope.ts.' },
  {
    selector: 'CallExpression[callee.property.name="within"] > Identifier[name="ROOT_ORGANISATION_ID"]',
    message: 'The root organisation sees every row. Use an entry point of common/beyondScope.ts.',
  },
];

export default typescript.config(
  { ignores: ['dist', 'coverage', 'test-results'] },
  { rules: { 'no-restricted-syntax': ['error', ...LINE_SAVERS] } },
  { linterOptions: { reportUnusedDisableDirectives: 'error' } },
  typescript.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',

      eqeqeq: 'error',
    },
  },
  {
    files: ['{features,kit,src,store}/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [reactHooks.configs.flat.recommended, jsxA11y.flatConfigs.recommended],
    rules: {
      'react-hooks/exhaustive-deps': 'error',
      'no-restricted-imports': 'off',
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          name: '@fluentui/react-icons',
          allowTypeImports: true,
          message: 'Import each icon by its own path, or all of them land in the entry chunk.',
        },
      ],
      'no-restricted-syntax': [
        'error',
        ...LINE_SAVERS,
        { selector: 'JSXAttribute[name.name="dangerouslySetInnerHTML"]', message: "Users' text stays text." },
      ],
    },
  },
  // The one way to the server. Everything else reaches it through an endpoint or `openSocket`.
  {
    files: ['{features,kit,src,store}/**/*.{ts,tsx}'],
    ignores: [...TESTS, 'store/{earlyRequests,files,socket}.ts'],
    languageOptions: { globals: { window: 'readonly', self: 'readonly' } },
    rules: {
      'no-restricted-globals': [
        'error',
        {
          globals: ['fetch', 'XMLHttpRequest', 'WebSocket', 'EventSource'].map((name) => ({
            name,
            message: 'Use an endpoint of the api, or openSocket.',
          })),
          checkGlobalObject: true,
        },
      ],
    },
  },
  {
    files: ['server/**/*.ts'],
    ignores: [...TESTS, 'server/engine/**', 'server/http/pipeline.ts', 'server/domains/common/beyondScope.ts'],
    rules: { 'no-restricted-syntax': ['error', ...LINE_SAVERS, ...BEYOND_SCOPE] },
  },
  // RTK Query rejects with plain, serialisable errors, and the store follows it.
  { files: ['store/**'], rules: { '@typescript-eslint/only-throw-error': 'off' } },
  // What sets Jest up decides when a module is loaded.
  { files: ['testing/jest/**'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { files: TESTS, rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
