import { isDue, nextRuns } from './schedule';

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

test('the crontab wins over the interval, and neither means never', () => {
  expect([1.9, 2].map((hours) => isDue({ interval: 2 }, noon, noon + hours * HOUR))).toEqual([false, true]);
  expect(isDue({ crontab: '* * * * *', interval: 2 }, noon, noon + 60_000)).toBe(true);
  expect(isDue({}, 0, noon)).toBe(false);
});
