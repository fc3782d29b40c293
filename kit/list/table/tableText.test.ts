import Papa from 'papaparse';
import { withoutGuard } from '@spreadsheets/formulas';
import { splitPasted } from '../../ui/splitPasted';
import { tableText } from './tableText';

test('copied cells stay whole, and none is a formula', () => {
  const text = tableText([
    ['a\tb', 'two\nlines', 'say "hi"'],
    ['=1+1', '@x', '-2'],
  ]);
  expect(Papa.parse(text, { delimiter: '\t' }).data).toEqual([
    ['a\tb', 'two\nlines', 'say "hi"'],
    ["'=1+1", "'@x", "'-2"],
  ]);
});

test('an import reads a copied cell back as it was, apostrophes included', () => {
  const texts = ['=1', "'=1", "''@x", "'plain"];
  expect(tableText([texts]).split('\t').map(withoutGuard)).toEqual(texts);
});

test('a paste splits on line breaks, tabs and either kind of comma, and keeps spaces in names', () => {
  expect(splitPasted('192.0.2.1，192.0.2.2\r\n"web 1"\t192.0.2.1; \n')).toEqual(['192.0.2.1', '192.0.2.2', 'web 1']);
});
