import { Zip, ZipDeflate } from 'fflate';
import type { Cell } from '../columns';
import { EXCEL_CELL_LENGTH, EXCEL_ROWS } from '../limits';
import { FileProblem } from '../problems';
import type { CreateZipPart, Heading, SheetWriter, ZipPart } from './writer';

// SheetJS builds a workbook whole in memory. This writes the one sheet as a stream.

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** Positions in `cellXfs`. The text format stops Excel from turning `000417` into a number when it is edited. */
const TEXT_STYLE = 1;
const TITLE_STYLE = 2;

/** A zip file without the 64-bit extension holds no larger part. */
const LARGEST_PART = 2 ** 32 - 2 ** 16;

const override = (part: string, kind: string): string =>
  `<Override PartName="/xl/${part}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`;

const relationships = (...targets: [kind: string, target: string][]): string =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets
    .map(
      ([kind, target], index) => `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${kind}" Target="${target}"/>`,
    )
    .join('')}</Relationships>`;

const style = (format: number, font: number): string =>
  `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;

const FONT = '<sz val="11"/><name val="Calibri"/>';

const FIXED_PARTS = {
  '[Content_Types].xml': [
    `<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    override('workbook.xml', 'sheet.main'),
    override('worksheets/sheet1.xml', 'worksheet'),
    override('styles.xml', 'styles'),
    '</Types>',
  ],
  '_rels/.rels': [relationships(['officeDocument', 'xl/workbook.xml'])],
  'xl/workbook.xml': [
    `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}">`,
    '<bookViews><workbookView/></bookViews><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>',
  ],
  'xl/_rels/workbook.xml.rels': [relationships(['worksheet', 'worksheets/sheet1.xml'], ['styles', 'styles.xml'])],
  'xl/styles.xml': [
    `<styleSheet xmlns="${MAIN}"><fonts count="2"><font>${FONT}</font><font><b/>${FONT}</font></fonts>`,
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
    `<cellXfs count="3">${style(0, 0)}${style(49, 0)}${style(49, 1)}</cellXfs>`,
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  ],
};

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** XML cannot hold most control characters. The format writes them as `_x001B_`, so that spelling is escaped too. */
const SPECIAL = /[&<>\uFFFE\uFFFF]|[^\P{Cc}\t\n]|_(?=x[\dA-Fa-f]{4}_)/gu;

/** A quicker test, which most cells pass: printable ASCII with nothing to escape and no space at either end. */
const NEEDS_CARE = /[^ -%'-;=?-~]|_x|^ | $/;

const escape = (found: string): string =>
  ENTITIES[found] ?? `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

function letters(index: number): string {
  return (index < 26 ? '' : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function sheetStart(headings: readonly Heading[]): string {
  const columns = headings.map(
    ({ isText }, index) =>
      `<col min="${index + 1}" max="${index + 1}" width="${isText ? 26 : 14}" style="${isText ? TEXT_STYLE : 0}" customWidth="1"/>`,
  );
  const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  return `${XML}<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews><cols>${columns.join('')}</cols><sheetData>`;
}

export function workbookWriter(
  headings: readonly Heading[],
  createPart: CreateZipPart = (name) => new ZipDeflate(name, { level: 1 }),
): SheetWriter {
  const encoder = new TextEncoder();
  const unsent: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    unsent.push(bytes);
  });
  const addPart = (name: string): ZipPart => {
    const part = createPart(name);
    zip.add(part);
    return part;
  };
  for (const [name, lines] of Object.entries(FIXED_PARTS)) {
    addPart(name).push(encoder.encode(XML + lines.join('')), true);
  }
  const sheet = addPart('xl/worksheets/sheet1.xml');
  const columns = headings.map((_, index) => letters(index));
  let line = 0;
  let size = 0;

  function cellXml(cell: Cell, index: number): string {
    if (cell === null) return '';
    const start = `<c r="${columns[index]}${line}"`;
    if (typeof cell !== 'string')
      return `${start}${typeof cell === 'boolean' ? ' t="b"' : ''}><v>${Number(cell)}</v></c>`;
    if (cell.length > EXCEL_CELL_LENGTH)
      throw new FileProblem('excelCell', { line, column: headings[index]?.title ?? '', max: EXCEL_CELL_LENGTH });
    const isPlain = !NEEDS_CARE.test(cell);
    const space = !isPlain && /^\s|\s$|\n/.test(cell) ? ' xml:space="preserve"' : '';
    const text = isPlain ? cell : cell.replace(SPECIAL, escape);
    return `${start} s="${line === 1 ? TITLE_STYLE : TEXT_STYLE}" t="inlineStr"><is><t${space}>${text}</t></is></c>`;
  }

  function rowXml(cells: readonly Cell[]): string {
    if (line > EXCEL_ROWS) throw new FileProblem('excelRows', { max: EXCEL_ROWS });
    line += 1;
    return `<row r="${line}">${cells.map(cellXml).join('')}</row>`;
  }

  function write(xml: string, isLast = false): void {
    const bytes = encoder.encode(xml);
    size += bytes.length;
    if (size > LARGEST_PART) throw new FileProblem('excelSize');
    sheet.push(bytes, isLast);
  }

  write(sheetStart(headings) + rowXml(headings.map(({ title }) => title)));
  return {
    add(rows) {
      write(rows.map(rowXml).join(''));
      return unsent.splice(0);
    },
    finish() {
      write('</sheetData></worksheet>', true);
      zip.end();
      return unsent.splice(0);
    },
  };
}
