import { readCode } from './mfa';

test.each([
  '067562',
  '067 562',
  ' 067562\r\n',
  '067-562',
  '067–562',
  '067\u00a0562',
  '\u202a067\u200b562\u202c',
  '０６７\u3000５６２',
  '０６７－５６２',
])('%j is a code', (typed) => expect(readCode(typed)).toBe('067562'));

test.each(['', '67562', '0675621', '067x562', 'O67562', '067.562'])('%j is none', (typed) =>
  expect(readCode(typed)).toBeUndefined(),
);
