import Papa from 'papaparse';

export type Line = readonly string[];

/** With an apostrophe among them, so that taking one off again is never wrong. */
const FORMULA_START = /^['=+\-@\t\r]/;

const WRITING = {
  newline: '\n',
  escapeFormulae: FORMULA_START,
  // Excel splits at semicolons in some regions, where an unquoted one could start a cell with a formula.
  quotes: (cell: string) => /[;\t]/.test(cell),
};

/** Some cells of a line, with no line end. */
export const cellsText = (cells: Line): string => Papa.unparse([cells as string[]], WRITING);

export const linesText = (lines: readonly Line[]): string => `${Papa.unparse(lines as string[][], WRITING)}\n`;

/** The length of the whole lines at the start. A line end between quotes is part of a cell. */
function wholeLength(text: string): number {
  let isQuoted = false;
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) isQuoted = !isQuoted;
  for (let at = text.length - 1; at >= 0; at -= 1) {
    if (text[at] === '"') isQuoted = !isQuoted;
    else if (text[at] === '\n' && !isQuoted) return at + 1;
  }
  return 0;
}

/** Returns what takes a file's bytes in order, cut anywhere, and gives the lines that each piece completes. */
export function lineReader(): (bytes: Uint8Array) => Line[] {
  const decoder = new TextDecoder();
  let rest = '';
  return (bytes) => {
    const text = rest + decoder.decode(bytes, { stream: true });
    const length = wholeLength(text);
    rest = text.slice(length);
    const { data } = Papa.parse<string[]>(text.slice(0, length), {
      delimiter: ',',
      newline: '\n',
      skipEmptyLines: true,
      transform: (cell) => (cell.startsWith("'") ? cell.slice(1) : cell),
    });
    return data;
  };
}
