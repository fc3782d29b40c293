import type { seeded } from './random';

const PIECES = [
  '=1+1',
  '+86',
  '-5',
  '@sum(A1)',
  "'=guarded",
  "'",
  '"',
  '""',
  "it's",
  ',',
  ';',
  '，',
  '、',
  '|',
  '\\',
  '\\n',
  ':',
  '000417',
  '123456789012345678',
  '1E+17',
  '1.50',
  'TRUE',
  'None',
  '03/04/2027',
  '#N/A',
  '[',
  "['a']",
  '{"a":1}',
  '昇腾',
  '堃',
  'Zürich',
  'e\u0301',
  '👨‍🔧',
  'Ｆｕｌｌ',
  '<b>x</b>',
  '&amp;',
  '_x000D_',
  '(x)',
  'Ã©',
  ' ',
  'sep=;',
];

/** Text that spreadsheets and parsers tend to get wrong. */
export function awkwardText({ pick, below }: ReturnType<typeof seeded>, { lines = false } = {}) {
  const pieces = lines ? [...PIECES, '\n', '\r\n', '\t', '\n\n'] : PIECES;
  return Array.from({ length: 1 + below(4) }, () => pick(pieces)).join('');
}
