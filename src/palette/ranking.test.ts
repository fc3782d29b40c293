import { DateTime } from 'luxon';
import pinyin from 'pinyin-match';
import { futureTimes } from './futureTimes';
import { Habits } from './habits';
import { rank } from './ranking';

const entry = (title, ...aliases) => ({ id: title, title, aliases: () => aliases, run() {} });
const groups = [
  {
    title: 'Pages',
    entries: [
      entry('Create user', '创建用户'),
      entry('Users', '用户', '用户管理 用户'),
      entry('System users', '系统用户'),
      entry('Sessions', '会话'),
    ],
  },
];
const titles = (query, more = {}) =>
  rank(groups, query, { matchPinyin: pinyin.match, ...more }).flatMap(({ entries }) =>
    entries.map(({ title }) => title),
  );

test.each(['users', '用户', 'yonghu', 'yhgl', 'yonghuguanli'])('%s finds Users first', (query) =>
  expect(titles(query)[0]).toBe('Users'),
);

test('habit lifts a match, but never past a title typed in full', () => {
  const habitOf = (id) => (id === 'System users' ? 0.9 : 0);
  expect([titles('use')[0], titles('use', { habitOf })[0], titles('users', { habitOf })[0]]).toEqual([
    'Users',
    'System users',
    'Users',
  ]);
});

test('a match is close only where each word starts a word of its own, so a short name after a verb is no part of it', () => {
  const isClose = (query) => rank(groups, query)[0].isClose;
  expect(['sys use', 'user create', 'sessions se', 'sessions ion'].map(isClose)).toEqual([true, true, false, false]);
});

test('habits are kept for each user, and fade', () => {
  const month = 30 * 24 * 3600 * 1000;
  const earlier = new Habits('ann', 0);
  for (const id of ['often', 'often', 'often', 'once']) earlier.note(id);
  expect(new Habits('ann', 1).favourites).toEqual(['often', 'once']);
  new Habits('ann', month).note('lately');
  expect(new Habits('ann', month).favourites[0]).toBe('lately');
  expect(new Habits('bob').favourites).toEqual([]);
});

test('a time is a span or a date that includes its day, and never lies in the past', () => {
  const now = DateTime.fromISO('2030-05-10T12:00');
  const read = (text) => futureTimes(text, now).map(({ end }) => end.toFormat('yyyy-MM-dd HH:mm'));
  expect(read('6m')).toEqual(['2030-05-10 12:06', '2030-11-10 12:00']);
  expect(['8h', '2 weeks', '3个月', '2030-06-01', '2030-05-01', '0d', 'soon'].map(read)).toEqual([
    ['2030-05-10 20:00'],
    ['2030-05-24 12:00'],
    ['2030-08-10 12:00'],
    ['2030-06-01 23:59'],
    [],
    [],
    [],
  ]);
});

test('an alias in the other language is found although a key was pressed before that language had loaded', () => {
  let section = 'People';
  const groups = [{ title: 'Go to', entries: [{ id: 'users', title: 'Users', aliases: () => [section], run() {} }] }];
  expect(rank(groups, '用户管理', { translationsOf: () => [] })).toEqual([]);
  section = '用户管理';
  expect(rank(groups, '用户管理', { translationsOf: () => [] })[0].entries[0].id).toBe('users');
});
