/** The distinct values of a pasted column, row or list, with Chinese punctuation too. Spaces belong to a name. */
export function splitPasted(text: string): string[] {
  const values = text.split(/[\r\n\t,，;；、]/).map((value) => value.trim().replace(/^"(.*)"$/, '$1'));
  return [...new Set(values.filter(Boolean))];
}
