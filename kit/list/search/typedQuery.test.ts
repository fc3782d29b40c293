import { DateTime } from 'luxon';
import { seeded } from '@testing/random';
import { suggest } from './suggestions';
import { isFault, parseQuery } from './typedQuery';

const now = DateTime.fromISO('2030-05-10T12:00:00Z');
const filters = [
  { key: 'username', label: '用户名' },
  { key: 'user_agent', label: 'User agent' },
  { key: 'ip', label: 'Address' },
  {
    key: 'status',
    label: '状态',
    choices: [
      { value: 'True', label: '成功' },
      { value: 'False', label: '失败' },
    ],
  },
  {
    key: 'type',
    label: 'Type',
    choices: [
      { value: 'W', label: 'Web page' },
      { value: 'T', label: 'Terminal' },
    ],
  },
];
const grammar = { filters, range: { start: now.minus({ days: 7 }), end: now }, canNegate: true, canSearch: true, now };

test.each([
  ['user:alice status:failed since:7d', { username: 'alice', status: 'False', date_start: '7d', date_end: '' }],
  ['用户名：张三 状态:成功', { username: '张三', status: 'True' }],
  ['user_agent:"Mozilla 5" rm -rf', { user_agent: 'Mozilla 5', search: 'rm -rf' }],
  ['-type:term', { type__not: 'T' }],
  ['ip:2001:db8::1', { ip: '2001:db8::1' }],
  ['fe80::1 https://example.test/a 12:30 "env:prod"', { search: 'fe80::1 https://example.test/a 12:30 env:prod' }],
  [
    'since:2030-05-01T00:00Z until:1d',
    { date_start: '2030-05-01T00:00:00.000Z', date_end: '2030-05-09T12:00:00.000Z' },
  ],
  ['since:2030-05-01T00:00Z', { date_start: '2030-05-01T00:00:00.000Z', date_end: '' }],
  ['until:2030-05-01T00:00Z', { date_start: '', date_end: '2030-05-01T00:00:00.000Z' }],
])('%s', (text, changes) => expect(parseQuery(text, grammar)).toEqual(changes));

test.each([
  ['user:alice colour:red', {}, 'query.unknownKey'],
  ['constructor:x', {}, 'query.unknownKey'],
  ['use:alice', {}, 'query.unknownKey'],
  ['user:', {}, 'query.noValue'],
  ['user:" "', {}, 'query.noValue'],
  ['type:fax', {}, 'query.badChoice'],
  ['user:a user:b', {}, 'query.repeated'],
  ['since:soon', {}, 'query.badTime'],
  ['since:1d until:2d', {}, 'range.invalid'],
  ['since:7d', { range: undefined }, 'query.noPeriod'],
  ['-user:alice', { canNegate: false }, 'query.noNegation'],
  ['user:alice word', { canSearch: false }, 'query.noFreeText'],
])('%s is refused whole', (text, limits, fault) =>
  expect(parseQuery(text, { ...grammar, ...limits })).toMatchObject({ fault }),
);

test('keys and values complete, and nothing is offered that would drop an unknown key', () => {
  const offered = (text) => suggest(text, grammar, (key) => key).options;
  expect(offered('user:a ty').map(({ text }) => text)).toEqual([undefined, 'user:a type:']);
  expect(offered('type:').map(({ text }) => text)).toEqual(['type:"Web page" ', 'type:Terminal ']);
  expect(offered('colour:red user:a ').filter(({ changes }) => changes)).toEqual([]);
});

test('any text ends in a fault or in filters that the list has', () => {
  const random = seeded(11);
  const pieces = [
    'user',
    'status',
    'since',
    'until',
    '__proto__',
    ':',
    ':',
    '：',
    '"',
    '“',
    '-',
    ' ',
    ' ',
    '\n',
    '\u00a0',
    '7d',
    '2030-02-30',
    'no',
    '😀',
    '\ud83d',
    '//',
    'a',
  ];
  const known = /^((username|user_agent|ip|status|type)(__not)?|search|date_start|date_end)$/;
  let accepted = 0;
  for (let round = 0; round < 3000; round += 1) {
    const text = Array.from({ length: random.below(9) }, () => random.pick(pieces)).join('');
    const outcome = parseQuery(text, grammar);
    expect(suggest(text, grammar, (key) => key).options).toBeInstanceOf(Array);
    if (isFault(outcome)) continue;
    accepted += 1;
    expect(Object.keys(outcome).filter((key) => !known.test(key))).toEqual([]);
  }
  expect(accepted).toBeGreaterThan(1000);
});
