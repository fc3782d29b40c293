import { nextRuns } from '@contract/jobs/schedule';
import { readCron, REPEATS, STARTING_PARTS, writeCron } from './cronParts';

test.each(REPEATS)('a schedule by the %s is valid, and reads back as it was built', (repeat) => {
  const crontab = writeCron({ repeat, minute: 5, hour: 23, weekday: 0, day: 28 });
  expect(nextRuns(crontab, 0, 5)).toHaveLength(5);
  expect([readCron(crontab).repeat, writeCron(readCron(` ${crontab} `))]).toEqual([repeat, crontab]);
});

test('what the builder cannot show is left as it is typed', () => {
  expect(writeCron({ ...STARTING_PARTS, repeat: 'weekday' })).toBe('0 2 * * 1-5');
  expect(['', '*/5 * * * *', '0 2 1 1 *', '0 24 * * *', '0 2 1 * 1'].map(readCron).filter(Boolean)).toEqual([]);
});
