import { findInLines } from './findInLine';
import { LineReader } from './shownLines';

function read(chunks: string[], columns = 80) {
  const reader = new LineReader({ event: 0, skip: 0, columns });
  chunks.forEach((chunk, index) => reader.write(index, index, chunk));
  return reader.take(true);
}

const standing = (chunks: string[], columns?: number) =>
  read(chunks, columns).flatMap(({ text, isOverwritten }) => (text && !isOverwritten ? [text] : []));

test.each([
  ['colours', '41\x1b[1;31m11\x1b[0m 11\r\nnext', ['4111 11', 'next']],
  ['a title and a link', '\x1b]0;me@host\x07$ \x1b]8;;http://a\x1b\\site\x1b]8;;\x1b\\', ['$ site']],
  ['a correction', '$ lx\b\x1b[Ks -l\r\n', ['$ ls -l']],
  ['a correction in Chinese', '$ echo 你坏\b\b\x1b[K好\r\n', ['$ echo 你好']],
  ['an insertion', '$ cat b\b\x1b[2@a \r\n', ['$ cat a b']],
  ['a line from history', '$ ls\r\x1b[C\x1b[Cuptime\x1b[K\r\n', ['$ uptime']],
  ['spaces drawn as moves', 'a\x1b[3Cb\tc', ['a   b   c']],
  ['a full screen', '\x1b[?1049h\x1b[H\x1b[2Jtop\x1b[2;1Hload\x1b[2;6H0.5', ['top', 'load 0.5']],
])('%s, wherever the chunks end', (_, output, lines) => {
  expect(standing([output])).toEqual(lines);
  expect(standing([...output])).toEqual(lines);
});

test('a typed line that wraps stays one line', () => {
  expect(standing(['$ mysql -p', ' \r', 'abc'], 10)).toEqual(['$ mysql -pabc']);
  expect(standing(['$ mysql -p', 'a\r', 'abc'], 10)).toEqual(['$ mysql -pabc']);
  expect(standing(['$ mysql -p\r\r\n', '\x1b[A\x1b[8C-pa\x1b[A\r\r\n\x1b[C', 'bc'], 10)).toEqual(['$ mysql -pabc']);
  expect(standing(['0123456789\r\n', 'next'], 10)).toEqual(['0123456789', 'next']);
});

test('what was overwritten is found, once, at the time when it was there', () => {
  const lines = read(['copying a.txt', '\rcopying b.txt', '\r\x1b[Kdone\r\n']);
  expect(findInLines(lines, 'b.txt')).toMatchObject([{ line: 'copying b.txt', seconds: 1 }]);
  expect(findInLines(lines, 'copying')).toMatchObject([{ line: 'copying a.txt', seconds: 0 }]);
});

test('a find has the time of its own last character', () => {
  const lines = read(['卡号   TOKEN=a 41', '11', ' later']);
  const at = (text: string) => findInLines(lines, text)[0].seconds;
  expect([at('卡号'), at('41'), at('4111'), at('later')]).toEqual([0, 0, 1, 2]);
});

test('text is found wherever it stands in an endless line', () => {
  const numbers = Array.from({ length: 5000 }, (_, index) => `<${index}>`);
  const lines = read([numbers.join('')]);
  for (let start = 0; start < 4960; start += 37)
    expect(findInLines(lines, numbers.slice(start, start + 40).join(''))).not.toEqual([]);
});

test('the body of a private key is masked, and what follows is not', () => {
  const lines = read(['-----BEGIN RSA PRIVATE KEY-----\r\nMIIEow+/\r\n-----END RSA PRIVATE KEY-----\r\nMIIE\r\n']);
  expect(findInLines(lines, 'miie')).toMatchObject([{ line: 'MIIE' }]);
});

test('a credential is not found in the line as it was before a correction', () => {
  const lines = read(['$ psql postgres://me:walnut#', '\b\x1b[K', '@db\r\n']);
  expect(findInLines(lines, 'walnut')).toEqual([]);
});
