import { foldTitle } from '../columnNames';
import { FileProblem } from '../problems';
import { detectSeparator } from '../reading/text';
import type { InventoryFormat } from './inventory';

const SAMPLE_LINES = 2000;

const SSH_BLOCK = /^\s*(host|match|include)(\s+|\s*=\s*)\S/i;
const SSH_SETTING = /^\s*(host|match|include|hostname|user|port|proxyjump|proxycommand|identityfile)(\s+|\s*=\s*)\S/i;
const INI = /^\s*\[[^:\]\s]+(:(vars|children|hosts))?\]\s*([#;].*)?$|(^|\s)ansible_\w+\s*=/;
/** Not after an `=`, where it is the value of an INI variable. */
const YAML = /^([^=]*[{,])?\s*(- )?["']?(hosts|children|vars|plugin|ansible_\w+)["']?\s*:(\s|$|[{[])/;
/** A host, perhaps with variables. */
const HOST_LINE = /^\s*[\w.:[\]-]+(\s+(\w+=.*|#.*)?)?$/;

/** Goes by the content, since these files seldom have an extension. Undefined for a sheet, or for anything else. */
export function detectFormat(
  text: string,
  knownTitles: readonly string[],
  isNamedAsSheet: boolean,
): InventoryFormat | undefined {
  if (/^\s*(\$ANSIBLE_VAULT|#!\/)/.test(text)) throw new FileProblem('notInventory');
  const lines = text
    .split('\n')
    .filter((line) => /^\s*[^\s#;]/.test(line))
    .slice(0, SAMPLE_LINES);
  const has = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
  const { separator, known } = detectSeparator(lines.join('\n'), knownTitles);
  // `Host`, a tab and `server` may be two titles. No sheet goes on with more of ssh's keywords.
  const settings = lines.filter((line) => SSH_SETTING.test(line)).length;
  if (known > 1 && !(separator === '\t' && settings > 1 && settings * 4 > lines.length)) return undefined;
  if (has(YAML)) return 'ansibleYaml';
  if (has(INI)) return 'ansibleIni';
  if (isNamedAsSheet && settings < 2) return undefined;
  if (has(SSH_BLOCK) && (settings > 1 || (known === 0 && separator !== '\t') || lines.length === 1 || has(/^\s+\S/)))
    return 'sshConfig';
  // Hosts without groups, one to a line, unless the first is the title of a single column.
  const [first = ''] = lines;
  const isList = lines.every((line) => HOST_LINE.test(line)) && (lines.length > 1 || /[\d.]/.test(first));
  return isList && !knownTitles.includes(foldTitle(first)) ? 'ansibleIni' : undefined;
}
