import { FileProblem } from '../problems';
import { type Group, Groups, type Variables } from './groups';
import { withoutComment, wordsOf } from './words';

const SECTION = /^\[([^:\]\s]+)(?::(\w+))?\]\s*(?:[#;].*)?$/;
const CHILD = /^([^:\]\s=]+)\s*(?:[#;].*)?$/;
const QUOTED = /^(["'])((?:(?!\1)[^\\]|\\.)*)\1\s*(?:#.*)?$/;

/** Ansible reads a value as Python would, and takes it as it stands where that fails. */
function valueOf(text: string): string | undefined {
  const [, , quoted] = QUOTED.exec(text) ?? [];
  if (quoted !== undefined) return quoted.replace(/\\(["'\\])/g, '$1');
  return text === 'None' ? undefined : text.replace(/\s#.*/, '').trim();
}

/** False where the text is no `key=value`. */
function assign(variables: Variables, text: string): boolean {
  const at = text.indexOf('=');
  if (at > 0) variables.set(text.slice(0, at).trim(), valueOf(text.slice(at + 1).trim()));
  return at > 0;
}

function readHostLine(content: string, groups: Groups, group: Group): boolean {
  const [pattern, ...assignments] = wordsOf(withoutComment(content, 'anywhere')) ?? [];
  const variables: Variables = new Map();
  if (!pattern || /^\[[^:]*\]$/.test(content)) return false;
  return assignments.every((word) => assign(variables, word)) && groups.addHosts(pattern, variables, group);
}

/** The format only looks like INI: a line of hosts is split as a shell splits it, and has no key of its own. */
export function readAnsibleIni(text: string): Groups {
  const groups = new Groups();
  let group = groups.named('ungrouped');
  let part = 'hosts';
  const read = (content: string): boolean => {
    const [, name, kind = 'hosts'] = SECTION.exec(content) ?? [];
    if (name) {
      group = groups.named(name);
      part = kind;
      return ['hosts', 'vars', 'children'].includes(kind);
    }
    if (part === 'hosts') return readHostLine(content, groups, group);
    if (part === 'vars') return assign(group.variables, content);
    const [, child] = CHILD.exec(content) ?? [];
    if (child) groups.named(child).parents.add(group);
    return child !== undefined;
  };
  for (const [index, line] of text.split('\n').entries()) {
    const content = line.trim();
    if (/^[^#;]/.test(content) && !read(content)) throw new FileProblem('iniLine', { line: index + 1 });
  }
  return groups;
}
