import Papa from 'papaparse';
import type { Cell } from '../columns';
import { FORMULA_START } from '../formulas';
import type { Format } from '../limits';
import { workbookWriter } from './workbook';
import type { CreateZipPart, Heading, SheetWriter } from './writer';

export const CONTENT_TYPES: Record<Format, string> = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

// Excel splits at semicolons in some regions, where an unquoted one could start a new cell with a formula.
const quotes = (value: unknown): boolean => typeof value === 'string' && /[;\t]/.test(value);

function csvWriter(headings: readonly Heading[]): SheetWriter {
  const encoder = new TextEncoder();
  const lines = (rows: Cell[][]): string =>
    rows.length === 0 ? '' : `${Papa.unparse(rows, { newline: '\r\n', quotes, escapeFormulae: FORMULA_START })}\r\n`;
  // Without the byte-order mark Excel reads the file in the system's code page.
  const unsent = [encoder.encode(`\uFEFF${lines([headings.map(({ title }) => title)])}`)];
  return { add: (rows) => [...unsent.splice(0), encoder.encode(lines(rows))], finish: () => unsent.splice(0) };
}

export function createWriter(format: Format, headings: readonly Heading[], createPart?: CreateZipPart): SheetWriter {
  return format === 'csv' ? csvWriter(headings) : workbookWriter(headings, createPart);
}

/** Such as `assets_2027-01-04_09-30-00.csv`. `wireTime` is in the API's form. */
export function fileName(subject: string, wireTime: string, format: Format): string {
  return `${subject}_${wireTime.slice(0, 19).replace(' ', '_').replace(/[/:]/g, '-')}.${format}`;
}
