/** An attribute and its value, up to a comma that is not escaped. */
const PART = /(?:\\.|[^,\\])+/gs;

const ESCAPES = /(?:\\[\da-f]{2})+|\\(.)/gis;

const unescaped = (value: string): string =>
  value.replace(
    ESCAPES,
    (bytes, character?: string) => character ?? Buffer.from(bytes.replaceAll('\\', ''), 'hex').toString(),
  );

const partsOf = (dn: string): string[] => (dn.match(PART) ?? []).map((part) => part.trimStart());

export const isDn = (text: string): boolean =>
  text.includes(',') && partsOf(text).every((part) => /^[a-z][\w-]*\s*=\s*\S/i.test(part));

/** The same for every spelling of one DN. A `uniqueMember` may end in a number that is no part of it. */
export function dnKey(dn: string): string {
  const parts = partsOf(dn.replace(/#'[01]*'B$/, '')).map((part) => unescaped(part.replace(/\s*=\s*/, '=')).trim());
  return parts.join('\n').toLowerCase();
}

/** The top of the tree that an entry lies in: its domain or organisation, or else its parent. */
export function treeOf(dn: string): string {
  const above = partsOf(dn).slice(1);
  const top = above.findIndex((part) => /^(dc|o)\s*=/i.test(part));
  return above.slice(Math.max(top, 0)).join(',');
}
