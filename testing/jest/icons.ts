// Fluent's components import the index of all icons, which takes half a second to evaluate. This loads those in use.
const helpers = require('@fluentui/react-icons/utils');

function icon(name: string) {
  const family = name.replace(/\d*(Regular|Filled)$/, '');
  return require(`@fluentui/react-icons/svg/${family.replace(/\B[A-Z]/g, '-$&').toLowerCase()}`)[name];
}

module.exports = new Proxy(helpers, {
  get: (known, name: string) => known[name] ?? (/(Regular|Filled)$/.test(name) ? icon(name) : undefined),
});
