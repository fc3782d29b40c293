import { serverTexts } from '@locales/server';
import { cellReader, checkIntact, tidyText } from './cells';
import { joinList, splitList } from './lists';
import { CellProblem } from './problems';
import { SHEETS } from './sheets';

const options = { zone: 'Europe/Berlin', wordings: Object.values(serverTexts), formats: SHEETS.assets.formats };

function outcome(work: () => unknown) {
  try {
    return work();
  } catch (error) {
    if (error instanceof CellProblem) return `! ${error.kind}`;
    throw error;
  }
}

const cases = (name: string, field, expected: [string, unknown][]) =>
  test.each(expected)(`${name}: %j gives %j`, (text, value) =>
    expect(outcome(() => cellReader(name, field, options)(text))).toEqual(value),
  );

cases('date_start', { type: 'datetime' }, [
  ['2027/01/04 09:30:00 +0800', '2027-01-04T09:30:00.000+08:00'],
  ['2027-01-04T09:30:15.123Z', '2027-01-04T09:30:15.000Z'],
  ['2027-7-4 9:30', '2027-07-04T09:30:00.000+02:00'],
  ['2027年1月4日 下午3:05', '2027-01-04T15:05:00.000+01:00'],
  ['Jan 4, 2027, 12:30 AM', '2027-01-04T00:30:00.000+01:00'],
  ['4 January 2027', '2027-01-04T00:00:00.000+01:00'],
  ['31.01.2027', '2027-01-31T00:00:00.000+01:00'],
  ['1/31/2027', '2027-01-31T00:00:00.000+01:00'],
  ['04/04/2027', '2027-04-04T00:00:00.000+02:00'],
  ['03/04/2027', '! dateOrder'],
  ...[
    '2027-02-30',
    '46418',
    '1/31/27',
    '2027-01-04 25:00',
    '2027-01-04 13:00 pm',
    '2027-01-04 09:30 CST',
    '4 Foo 2027',
  ].map((text): [string, string] => [text, '! date']),
]);

cases('date_expired', { type: 'datetime' }, [
  ['2027-01-31', '2027-01-31T23:59:59.999+01:00'],
  ['2027-01-31 00:00', '2027-01-31T00:00:00.000+01:00'],
]);

cases('is_active', { type: 'boolean' }, [
  ['YES', true],
  ['否', false],
  ['False', false],
  ['0', false],
  ['maybe', '! boolean'],
]);

cases('priority', { type: 'integer', min_value: 1, max_value: 2000 }, [
  ['12.0', 12],
  ['１２', 12],
  ['1.2e3', 1200],
  ['1.000', '! number'],
  ['1,200', '! number'],
  ['0x10', '! number'],
  ['1.5', '! number'],
  ['0', '! atLeast'],
  ['2001', '! atMost'],
]);

const sources = [
  { value: 'local', display_name: 'Local' },
  { value: 'ldap', display_name: 'LDAP' },
];
cases('source', { type: 'choice', choices: sources }, [
  ['LOCAL', 'local'],
  ['本地', 'local'],
  ['数据库 (local)', 'local'],
  ['LDAP (local)', '! choice'],
  ['x', '! choice'],
]);

cases('mfa_level', { type: 'choice', choices: [{ value: 1, display_name: 'On' }] }, [
  ['1.0', 1],
  ['1E+00', 1],
  ['1.5', '! choice'],
]);

cases('protocols', { type: 'list' }, [
  ["['ssh/22', 'rdp/3389']", ['ssh/22', 'rdp/3389']],
  ['SSH:2222 vnc', ['ssh/2222', 'vnc/5901']],
  ['ssh/70000', '! port'],
  ['ftp/21', '! protocol'],
]);

test.each([
  ['a\uFFFD', '! encoding'],
  ['a\0', '! character'],
  ['#REF!', '! formulaError'],
  ['1.23457E+17', '! rounded'],
  ['#1 =1+1\n\tE+17', undefined],
])('the leftover %j gives %j', (text, problem) => expect(outcome(() => checkIntact(text))).toBe(problem));

test('accents are joined, and look-alike ideographs are left alone', () => {
  expect(tidyText(' Zu\u0308rich\r\n\uF9DC ')).toBe('Zürich\n\uF9DC');
});

test("a core's lists keep their apostrophes, and ours their commas", () => {
  expect(splitList(`["O'Brien", 'say "hi"', 'a\\\\b', 'True']`)).toEqual(["O'Brien", 'say "hi"', 'a\\b', 'True']);
  expect(splitList(joinList(['a, b', '[c]']))).toEqual(['a, b', '[c]']);
});
