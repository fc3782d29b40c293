import { isList, type Json, valueText } from '@contract/api/json';

const SEPARATORS = /[,;\n，；、]/;

const LITERAL_PARTS = /"[^"\\]*(?:\\.[^"\\]*)*"|'([^'\\]*(?:\\.[^'\\]*)*)'|True|False|None/g;
const KEYWORDS: Record<string, string> = { True: 'true', False: 'false', None: 'null' };

function asJsonText(part: string, singleQuoted: string | undefined): string {
  const escapes: Record<string, string> = { "\\'": "'", '"': '\\"' };
  const inner = singleQuoted ?? (part.startsWith('"') ? part.slice(1, -1) : undefined);
  if (inner === undefined) return KEYWORDS[part] ?? part;
  return `"${inner.replace(/\\x|\\.|"/g, (found) => (found === '\\x' ? '\\u00' : (escapes[found] ?? found)))}"`;
}

/** Reads JSON, or the Python form that a core writes, as in `['a', "it's"]`. */
export function parseLiteral(text: string): Json | undefined {
  try {
    return JSON.parse(text.replace(LITERAL_PARTS, asJsonText)) as Json;
  } catch {
    return undefined;
  }
}

export function splitList(text: string, separators = SEPARATORS): string[] {
  const literal = text.startsWith('[') ? parseLiteral(text) : undefined;
  const items = isList(literal) ? literal.map(valueText) : text.split(separators);
  return items.map((item) => item.trim()).filter(Boolean);
}

/** Joined by commas, unless that could be split in another way. */
export function joinList(items: readonly string[]): string {
  const isPlain = items.every((item) => !SEPARATORS.test(item) && !item.startsWith('['));
  return isPlain ? items.join(', ') : JSON.stringify(items);
}
