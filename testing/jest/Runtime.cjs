// Jest gives each test file a new sandbox, and compiles some thousand modules again for it. This
// keeps the compiled code for the life of the worker. Every module is still evaluated anew, so files share no state.
const { setFlagsFromString } = require('node:v8');
const { runInContext, Script } = require('node:vm');
const JestRuntime = require('jest-runtime').default;

// Optimised code is thrown away with its sandbox, so only the hottest is worth making. Later versions lack this flag.
if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1000000');

/** Reading a property of a sandbox's global object calls into C++. A constant of the same name hides it, and is free. */
const FIXED_GLOBALS = `Array, ArrayBuffer, Boolean, Error, Function, Int32Array, JSON, Map, Math, Number, Object, Promise,
  Reflect, RegExp, Set, String, Symbol, TypeError, Uint8Array, Uint32Array, WeakMap, WeakSet, process`;

const scripts = new Map();

/** A script, unlike a function, belongs to no sandbox, and takes its bytecode along. */
function compile(source, filename, parameters) {
  const known = scripts.get(filename);
  if (known?.source === source) return known.script;
  const wrapped = `(function (${parameters}) {\n${source.replace(/^#!/, '//')}\n})`;
  const script = new Script(wrapped, { filename, lineOffset: -1 });
  scripts.set(filename, { source, script });
  return script;
}

/** Indexing the dictionary of passwords takes half a second, and gives the same every time. */
let estimator;
const ONCE_A_WORKER = {
  '@zxcvbn-ts/language-common': () => require('@zxcvbn-ts/language-common'),
  '@zxcvbn-ts/core': () => ({
    ZxcvbnFactory: function (options) {
      return (estimator ??= new (require('@zxcvbn-ts/core').ZxcvbnFactory)(options));
    },
  }),
};

module.exports = class Runtime extends JestRuntime {
  #hasServerOutside;

  constructor(config, environment, ...rest) {
    super(config, environment, ...rest);
    this.#hasServerOutside = environment.hasServer === true;
    runInContext(`const { ${FIXED_GLOBALS} } = globalThis`, environment.getVmContext());
    this.executor.compile = (source, filename) => {
      const context = environment.getVmContext();
      return context && compile(source, filename, this.executor.injectedModuleParameters).runInContext(context);
    };
  }

  requireModule(from, name, ...rest) {
    if (Object.hasOwn(ONCE_A_WORKER, name)) return ONCE_A_WORKER[name]();
    // A console test that imports a part of the server gets that of the running one, instead of a second server.
    const isOfServer = this.#hasServerOutside && !from.includes('node_modules') && /^\..*\/server(\/|$)/.test(name);
    const loaded = isOfServer && require.cache[this._resolution.resolveCjs(from, name)];
    return loaded ? loaded.exports : super.requireModule(from, name, ...rest);
  }
};
