import { isDue, nextCoreRuns, nextRuns } from './schedule';

const noon = Date.parse('2027-01-04T12:00:00Z');
const HOUR = 3_600_000;

test('a crontab is read in the given zone', () => {
  expect(nextRuns('30 2 * * mon', noon, 2, 'Asia/Shanghai').map((time) => new Date(time).toISOString())).toEqual([
    '2027-01-10T18:30:00.000Z',
    '2027-01-17T18:30:00.000Z',
  ]);
});

test.each(['', '* * * *', '* * * * * *', '61 * * * *', '0 0 30 2 *', 'H * * * *', '@daily'])(
  '"%s" is no schedule',
  (crontab) => expect(nextRuns(crontab, noon, 1)).toBeUndefined(),
);

const onCore = (crontab: string, count: number) =>
  nextCoreRuns(crontab, noon, count, 'Asia/Shanghai')?.map((time) => new Date(time).toISOString().slice(0, 16));

test.each([
  ['0 2 1-7 * 1', ['2027-01-31T18:00', '2027-02-28T18:00', '2027-04-04T18:00']],
  ['0 9 * * fri-MONDAY', ['2027-01-08T01:00', '2027-01-09T01:00', '2027-01-10T01:00', '2027-01-11T01:00']],
  ['0 22-2/2 * * *', ['2027-01-04T14:00', '2027-01-04T16:00', '2027-01-04T18:00', '2027-01-05T14:00']],
  ['5-59/15,5 * * * *', ['2027-01-04T12:05', '2027-01-04T12:20']],
  ['* * 29 2 0', ['2032-02-28T16:00', '2032-02-28T16:01']],
])('a core runs "%s" at these times', (crontab, runs) => expect(onCore(crontab, runs.length)).toEqual(runs));

test.each([
  '0 2 * * 7',
  '0 2 * * 5-7',
  '5/15 * * * *',
  '*/0 * * * *',
  '0 2 * jan *',
  '0 2 L * *',
  '0 2 * * 1#2',
  '0 2 ? * 1',
  '0 2 1, * *',
  '0 2 30 2 1',
  '0 0 2 * * *',
  '@daily',
])('a core never runs "%s"', (crontab) => expect(onCore(crontab, 1)).toBeUndefined());

test('the crontab wins over the interval, and neither means never', () => {
  expect([1.9, 2].map((hours) => isDue({ interval: 2 }, noon, noon + hours * HOUR))).toEqual([false, true]);
  expect(isDue({ crontab: '* * * * *', interval: 2 }, noon, noon + 60_000)).toBe(true);
  expect(isDue({}, 0, noon)).toBe(false);
});
