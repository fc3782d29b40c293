import { readFileSync } from 'node:fs';

const TEST = '\\.test\\.tsx?$';

/**
 * @param {string} folder
 * @param {string[]} allowed
 * @param {string[]} files
 * @returns {object}
 */
function mayImport(folder, allowed, files = []) {
  return {
    name: `${folder}-imports`,
    severity: 'error',
    from: { path: `^${folder}/`, pathNot: TEST },
    to: {
      path: '^(src|features|kit|store|spreadsheets|contract|locales|server|testing|e2e)/',
      pathNot: [`^(${[folder, ...allowed].join('|')})/`, ...files],
    },
  };
}

// The one list of the server's domains, from the lowest to the highest.
const DOMAINS = readFileSync('server/domains/index.ts', 'utf8').match(/\w+(?=Domain,$)/gm) ?? [];

const domainOrder = DOMAINS.map((domain, index) => ({
  name: 'domains-import-downwards',
  severity: 'error',
  from: { path: `^server/domains/${domain}/`, pathNot: TEST },
  to: { path: '^server/domains/', pathNot: `^server/domains/(${DOMAINS.slice(0, index + 1).join('|')})/` },
}));

export default {
  forbidden: [
    mayImport('src', ['features', 'kit', 'store', 'spreadsheets', 'contract', 'locales']),
    mayImport('features', ['kit', 'store', 'spreadsheets', 'contract', 'locales']),
    mayImport('kit', ['store', 'spreadsheets', 'contract', 'locales']),
    mayImport('store', ['contract', 'locales']),
    mayImport('server', ['spreadsheets', 'contract', 'locales']),
    mayImport('spreadsheets', ['contract']),
    mayImport('contract', []),
    mayImport('locales', []),
    // They start slapd and sshd, and hold no product code.
    mayImport('e2e', [], ['^testing/(directoryServer|openSsh)\\.ts$']),
    {
      name: 'contract-runs-anywhere',
      severity: 'error',
      from: { path: '^(contract|spreadsheets)/', pathNot: TEST },
      to: { path: '^(node:|fs$|path$|crypto$|net$|node_modules/(@types/)?react)' },
    },
    {
      name: 'features-meet-in-public',
      severity: 'error',
      from: { path: '^features/([^/]+)/' },
      to: { path: '^features/', pathNot: '^features/($1/|[^/]+/public\\.tsx?$)' },
    },
    {
      name: 'engine-knows-no-domain',
      severity: 'error',
      from: { path: '^server/engine/', pathNot: TEST },
      to: { path: '^server/domains/' },
    },
    ...domainOrder,
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      // Neither kind of import runs while modules load.
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'default'] },
  },
};
