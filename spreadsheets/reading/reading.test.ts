import { strToU8, unzipSync, zipSync } from 'fflate';
import { utils, write } from 'xlsx';
import { awkwardText } from '@testing/awkwardText';
import { seeded } from '@testing/random';
import { createWriter } from '../writing';
import { attemptReading, readTable } from '.';

const knownTitles = ['hostname', 'ip', 'comment', '主机名'];
const bytesOf = (file: string | Uint8Array) => Uint8Array.from(Buffer.from(file as string));
const read = (file: string | Uint8Array, options = {}) => readTable(bytesOf(file), { knownTitles, ...options });
const cellsOf = (file: string | Uint8Array, options = {}) => read(file, options).rows.map(({ cells }) => cells);
const problemOf = (file: string | Uint8Array) => (attemptReading(bytesOf(file), { knownTitles }) as any).problem;

function workbook(sheets: Record<string, unknown[][]>, change?: (book: any) => void) {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
  change?.(book);
  return bytesOf(write(book, { type: 'buffer', bookType: 'xlsx', compression: true, bookSST: true }));
}

function written(format: 'csv' | 'xlsx', titles: string[], rows) {
  const writer = createWriter(
    format,
    titles.map((title) => ({ title, isText: true })),
  );
  return bytesOf(Buffer.concat([...writer.add(rows), ...writer.finish()]));
}

const withSheet = (change: (xml: string) => string) => {
  const parts = unzipSync(written('xlsx', ['hostname', 'ip'], [['a', 'b']]));
  const name = 'xl/worksheets/sheet1.xml';
  return zipSync({ ...parts, [name]: strToU8(change(Buffer.from(parts[name]).toString())) }, { level: 1 });
};

describe('text files', () => {
  test('are read as the user says', () => {
    expect(cellsOf(Buffer.from('a|b;c\n\xc4\xe0|1;2', 'latin1'), { encoding: 'windows-1251', separator: ';' })).toEqual(
      [['Да|1', '2']],
    );
    expect(cellsOf('a\tb', { hasNoTitles: true })).toEqual([['a', 'b']]);
  });

  test.each([
    ['a title and empty rows', 'Hosts, all of them;\r\n;\r\nhostname;comment\r\n;\r\n \r\na;b, c\r\n;\r\n', 6],
    ['details above the table', 'Hostname:,the exporter\nDate:,today\nhostname,comment\na,"b, c"', 4],
    ["Excel's hint", 'sep=|\nhostname|comment\na|b, c', 3],
    ['old Mac line ends', 'hostname\tcomment\ra\tb, c\r', 2],
    ['spaces after separators', 'hostname, comment\na, "b, c"', 2],
    ['a code fence', '```csv\nhostname,comment\na,"b, c"\n```', 3],
    ['repeated titles', 'hostname,comment\nhostname,comment\na,"b, c"', 3],
    ['unknown titles', 'Report\nx;y\na;b, c', 3],
  ])('with %s give the same row', (_, file, line) => {
    expect(read(file).rows).toEqual([{ line, cells: ['a', 'b, c'] }]);
  });
});

describe('workbooks', () => {
  const typed = (v, z?, t = 'n') => ({ t, v, z });

  test('keep what their typed cells show', () => {
    const row = [
      false,
      typed(46391.39583333334, 'yyyy-mm-dd h:mm'),
      typed(46418, 'm/d/yy'),
      typed(417, '000000'),
      0.1 + 0.2,
      2 ** 60,
    ];
    expect(
      cellsOf(workbook({ one: [['hostname'], [...row, typed(42, undefined, 'e'), typed(1200, '#,##0'), '000417']] })),
    ).toEqual([
      [
        'false',
        '2027-01-04 09:30:00',
        '2027-01-31',
        '000417',
        '0.3',
        '1.152921504606847E+18',
        '#N/A',
        '1200',
        '000417',
      ],
    ]);
    const fromMac = workbook(
      { one: [['hostname'], [typed(44956, 'yyyy-mm-dd')]] },
      (book) => (book.Workbook = { WBProps: { date1904: true } }),
    );
    expect(cellsOf(fromMac)).toEqual([['2027-01-31']]);
  });

  /** As Excel saves it: the style names a format by its number, and the workbook does not define it. */
  function inBuiltInFormat(id: number, values: number[], definition = '') {
    const parts = unzipSync(workbook({ one: [['hostname'], values.map((value) => typed(value, 'd-mmm'))] }));
    const styles = Buffer.from(parts['xl/styles.xml'])
      .toString()
      .replace(/<numFmts.*<\/numFmts>/, definition && `<numFmts count="1">${definition}</numFmts>`)
      .replace('numFmtId="16"', `numFmtId="${id}"`);
    return cellsOf(zipSync({ ...parts, 'xl/styles.xml': strToU8(styles) }))[0];
  }

  test.each([27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58, 71, 72, 73, 74, 81])(
    'read the Asian built-in format %i as a date, with the time that it holds',
    (id) =>
      expect(inBuiltInFormat(id, [46400, 46400.75, 0.75])).toEqual(['2027-01-13', '2027-01-13 18:00:00', '18:00:00']),
  );

  test.each([32, 33, 75, 76, 77, 78, 79, 80])('read the Asian built-in format %i as a time', (id) =>
    expect(inBuiltInFormat(id, [46400, 0.75])).toEqual(['2027-01-13 00:00:00', '18:00:00']),
  );

  test('leave a number alone in other built-in formats, and in one that the workbook defines anew', () => {
    for (const id of [5, 26, 41, 44, 59, 70]) expect(inBuiltInFormat(id, [46400])).toEqual(['46400']);
    expect(inBuiltInFormat(57, [46400], '<numFmt formatCode="000000" numFmtId="57"/>')).toEqual(['046400']);
  });

  test('give a formula its value, and flag one that has none', () => {
    const row = '<row r="3"><c r="A3" t="str"><f>A2</f><v>a</v></c><c r="B3"><f>B2</f><v></v></c></row>';
    expect(cellsOf(withSheet((xml) => xml.replace('</sheetData>', `${row}</sheetData>`)))[1]).toEqual(['a', '#VALUE!']);
  });

  test('are read from the sheet with the known titles, with merged cells filled in', () => {
    const file = workbook(
      { notes: [['Read me'], ['first']], hosts: [['hostname', 'comment'], ['a', 'both'], ['b']] },
      (book) => {
        book.Sheets.hosts['!merges'] = [utils.decode_range('B2:B3')];
      },
    );
    expect(read(file)).toMatchObject({
      sheet: 'hosts',
      sheets: ['notes', 'hosts'],
      rows: [{ cells: ['a', 'both'] }, { cells: ['b', 'both'] }],
    });
    expect(cellsOf(file, { sheet: 'notes' })).toEqual([['first']]);
  });
});

test.each(['csv', 'xlsx'] as const)('any text that is written as %s is read back, and none is a formula', (format) => {
  const random = seeded(1);
  const rows = Array.from({ length: 1500 }, (_, at) => [
    `${awkwardText(random)}${at}`,
    awkwardText(random, { lines: true }) + '\x1b',
  ]);
  const file = written(format, ['hostname', 'comment'], rows);
  const found = cellsOf(file);
  rows.forEach((cells, at) => expect(found[at]).toEqual(cells.map((cell) => cell.replaceAll('\r\n', '\n'))));
  if (format === 'xlsx')
    expect(Buffer.from(unzipSync(file)['xl/worksheets/sheet1.xml']).toString()).not.toMatch(/<f|<v/);
  else expect(Buffer.from(file).toString()).not.toMatch(/\r\n"?[=+@-][^\n"]*\d"?,/);
});

test.each(['=', '+', '-', '@', '\t', '\r'])('a CSV cell that starts with %j is guarded, in any column', (start) => {
  const file = written('csv', ['hostname', 'comment'], [[`${start}a`, `${start}b`]]);
  expect(Buffer.from(file).toString()).toContain(`\r\n"'${start}a","'${start}b"\r\n`);
});

describe('a file is refused with its cause', () => {
  const good = written('xlsx', ['hostname', 'ip'], [['a', 'b']]);
  /** Changes the size that the archive's directory states for the sheet. */
  const stating = (size: number) => {
    const random = seeded(2);
    const file = Buffer.from(
      withSheet((xml) => xml + Array.from({ length: 60_000 }, () => random.below(2 ** 30).toString(36)).join('')),
    );
    file.writeUInt32LE(size, file.lastIndexOf('xl/worksheets/sheet1.xml') - 22);
    return file;
  };
  test.each([
    ['empty', () => ' \n,,\n'],
    ['noRows', () => 'hostname,ip\n'],
    ['quote', () => 'hostname,ip\na,"b\nc,d'],
    ['notText', () => '%PDF-1.7\nhostname\nx'],
    ['notText', () => `SQLite format 3${'\0\x01\x10'.repeat(99)}`],
    ['encoding', () => Uint8Array.from({ length: 999 }, (_, at) => (at * 7) % 256)],
    ['oldWorkbook', () => Uint8Array.from([0xd0, 0xcf, 0x11, 0xe0, 0xa1])],
    ['type', () => zipSync({ 'word/document.xml': strToU8('<document/>') })],
    ['damaged', () => good.slice(0, -40)],
    ['damaged', () => stating(200)],
    ['unpacked', () => stating(2 ** 27)],
    ['rows', () => `hostname\n${'a\n'.repeat(200_001)}`],
    [
      'rows',
      () =>
        withSheet((xml) => xml.replace('</sheetData>', `${'<row><c><v>1</v></c></row>'.repeat(200_100)}</sheetData>`)),
    ],
    ['columns', () => `${'x,'.repeat(600)}\na`],
  ])('%s', (problem, make) => expect(problemOf(make())).toBe(problem));
});

describe('fuzzing', () => {
  const random = seeded(9);
  const { below, pick } = random;
  const rows = Array.from({ length: 6 }, (_, at) => [`host-${at}`, awkwardText(random, { lines: true }), at]);
  const titles = ['hostname', 'comment', 'ip'];
  const INSERTS = [
    '"',
    ',',
    ';',
    '\n',
    '\r',
    '\0',
    '\xff',
    '<',
    '>',
    '&',
    '</row>',
    '<c r="ZZZZ9">',
    ' r="99999999999"',
    '<f>',
    ' t="s"',
    ' t="d"',
    ' s="9"',
  ];

  function mutated(original: Uint8Array) {
    let bytes = Buffer.from(original);
    for (let changes = 1 + below(3); changes > 0; changes -= 1) {
      const at = below(bytes.length);
      const before = bytes.subarray(0, at);
      const after = bytes.subarray(at);
      bytes = Buffer.concat(
        pick([
          [before, Buffer.from([below(256)]), after.subarray(1)],
          [before, Buffer.from(pick(INSERTS), 'latin1'), after],
          [before, after.subarray(below(40))],
          [before, after.subarray(0, below(40)), after],
        ]),
      );
    }
    return bytesOf(bytes);
  }

  /** `attemptReading` lets through whatever is not a stated problem. */
  function outcomes(count: number, make: () => Uint8Array) {
    const readings = Array.from({ length: count }, () => attemptReading(make(), { knownTitles }));
    const tables = readings.flatMap((reading) => ('table' in reading ? reading.table : []));
    expect(
      tables.flatMap((table) => table.rows.flatMap(({ cells }) => cells)).filter((cell) => typeof cell !== 'string'),
    ).toEqual([]);
    expect(tables.length).toBeGreaterThan(0);
    expect(tables.length).toBeLessThan(count);
    return tables;
  }

  test('a broken text file is read or refused', () => {
    const file = written('csv', titles, rows);
    outcomes(1500, () => mutated(file));
  });

  test('a workbook that was damaged on its way is never read as something else', () => {
    const file = written('xlsx', titles, rows);
    const right = read(file);
    for (const table of outcomes(600, () => mutated(file))) expect(table).toEqual(right);
  });

  test('a workbook with broken XML is read or refused', () => {
    const parts = unzipSync(workbook({ one: [titles, ...rows] }));
    const names = Object.keys(parts).filter((name) => /sheet1|workbook|sharedStrings|styles/.test(name));
    // The library reports some of what it skips.
    jest.spyOn(console, 'error').mockImplementation(() => {});
    outcomes(300, () => {
      const name = pick(names);
      return zipSync({ ...parts, [name]: mutated(parts[name]) }, { level: 0 });
    });
  });
});
