import { isNode, parseDocument, Scalar, visit } from 'yaml';
import { FileProblem } from '../problems';
import { type Group, Groups, type Variables } from './groups';
import { type LeftOut, UNKNOWN } from './inventory';

/** Enough for one anchor on every host, and far less than aliases of aliases come to. */
const MOST_ALIASES = 50_000;

const PLAIN_TAG = /^(!unsafe|tag:yaml\.org,2002:(str|int|bool|float|null|map|seq|merge))$/;

type Mapping = Map<unknown, unknown>;

const isMapping = (value: unknown): value is Mapping => value instanceof Map;

/** Every value stays text, and one with a tag such as `!vault` is replaced unread. */
function parse(text: string): unknown {
  // YAML forbids tabs, but where they alone indent, the nesting is plain.
  const spaced = /^\t* +\S/m.test(text) ? text : text.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
  const document = parseDocument(spaced, { schema: 'failsafe', customTags: ['null'], merge: true, uniqueKeys: false });
  // The library's own message quotes the line, which may hold a password.
  const [error] = document.errors;
  if (error) throw new FileProblem('yamlLine', { line: error.linePos?.[0].line ?? 1 });
  try {
    visit(document, (_, node) => {
      if (!isNode(node) || !node.tag || PLAIN_TAG.test(node.tag)) return undefined;
      return Object.assign(new Scalar(UNKNOWN), 'anchor' in node && { anchor: node.anchor });
    });
    return document.toJS({ mapAsMap: true, maxAliasCount: MOST_ALIASES });
  } catch {
    throw new FileProblem('yamlAliases');
  }
}

/** A lone name stands for a mapping of it, and `ansible-inventory --list` writes lists of names. */
function entriesOf(value: unknown, owner: string): [string, unknown][] {
  if (value === null || value === undefined) return [];
  const entries = isMapping(value) ? [...value] : [value].flat().map((name): [unknown, unknown] => [name, null]);
  return entries.map(([name, body]) => {
    if (typeof name !== 'string' || name === UNKNOWN) throw new FileProblem('yamlGroup', { name: owner });
    return [name, body];
  });
}

function variablesOf(value: unknown, owner: string): Variables {
  if (value !== null && !isMapping(value)) throw new FileProblem('yamlGroup', { name: owner });
  return new Map(
    entriesOf(value, owner).map(([name, given]) => [
      name,
      given === null ? undefined : typeof given === 'string' ? given : UNKNOWN,
    ]),
  );
}

export function readAnsibleYaml(text: string, leftOut: LeftOut): Groups {
  const top = parse(text);
  if (!isMapping(top) || typeof top.get('plugin') === 'string') throw new FileProblem('notInventory');
  const groups = new Groups();
  /** Through aliases a group can be met again and again, or within itself. */
  const visited = new Map<Group, Set<unknown>>();
  const addHosts = (hosts: unknown, owner: string, group?: Group): void => {
    for (const [pattern, variables] of entriesOf(hosts, owner)) {
      if (!groups.addHosts(pattern, variablesOf(variables, owner), group))
        throw new FileProblem('yamlGroup', { name: owner });
    }
  };
  const readGroup = (name: string, body: unknown): Group => {
    const group = groups.named(name);
    const bodies = visited.get(group) ?? new Set();
    if (body === null || bodies.has(body)) return group;
    visited.set(group, bodies.add(body));
    if (!isMapping(body)) throw new FileProblem('yamlGroup', { name });
    for (const [key, value] of entriesOf(body, name)) {
      if (key === 'hosts') addHosts(value, name, group);
      else if (key === 'vars') variablesOf(value, name).forEach((given, each) => group.variables.set(each, given));
      else if (key === 'children') entriesOf(value, name).forEach((child) => readGroup(...child).parents.add(group));
      else leftOut.add('settings', `${name}.${key}`);
    }
    return group;
  };
  for (const [name, body] of entriesOf(top, 'all')) {
    if (name === '_meta' && isMapping(body)) addHosts(body.get('hostvars'), name);
    else if (body === null || isMapping(body)) readGroup(name, body);
    else leftOut.add('settings', name);
  }
  return groups;
}
