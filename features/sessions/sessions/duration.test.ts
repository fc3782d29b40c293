import { durationOf } from './duration';

test.each([
  [null, ''],
  ['2080/01/01 00:00:01 +0000', ''],
  ['2080/01/01 00:01:00 +0000', '60.0 sec'],
  ['2080/01/01 08:42:00 +0800', '42.0 min'],
  ['2080/01/02 12:00:00 +0000', '1.5 days'],
])('a session that ends at %s lasted %j', (date_end, text) =>
  expect(durationOf({ date_start: '2080/01/01 00:00:00 +0000', date_end }, 'en')).toBe(text),
);
