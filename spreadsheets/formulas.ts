/** What a spreadsheet would run. Apostrophes in front count too, so that taking one off always restores the text. */
export const FORMULA_START = /^'*[=+\-@\t\r\n]/;

export function withoutGuard(text: string): string {
  return text.startsWith("'") && FORMULA_START.test(text) ? text.slice(1) : text;
}
