/** The keys that a field's title may stand under, the best first. A `*_display` twin shares the title of its field. */
export function titleKeys(name: string, owner?: string): string[] {
  const base = name.replace(/_display$/, '');
  return [`${owner}.${name}`, `${owner}.${base}`, name, base];
}
