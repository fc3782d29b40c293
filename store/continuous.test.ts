import { hasGapBetween } from './continuous';

/** A page of a log whose newest row has the highest number. */
const pageOf = (newest: number, length: number, count: number) => ({
  count,
  next: null,
  previous: null,
  results: Array.from({ length }, (_, index) => ({ id: String(newest - index) })),
});

test.each([
  ['nothing was logged between the reads', 0, 0, false],
  ['rows were logged before the second page was read', 0, 7, false],
  ['one row was logged before the first page was read', 1, 0, true],
  ['many were', 150, 0, true],
])(
  'it tells whether two pages meet, with exact counts and without, where %s',
  (_, beforeFirst, beforeSecond, isMissed) => {
    const counted = [
      pageOf(1000 + beforeFirst, 100, 1000 + beforeFirst),
      pageOf(900 + beforeSecond, 100, 1000 + beforeSecond),
    ];
    expect(hasGapBetween({ resource: 'commands', parameters: {} }, counted[0], counted[1])).toBe(isMissed);
    const uncounted = [pageOf(1000 + beforeFirst, 101, 102), pageOf(900 + beforeSecond, 101, 202)];
    expect(hasGapBetween({ resource: 'commands', parameters: { count: 'later' } }, uncounted[0], uncounted[1])).toBe(
      isMissed,
    );
  },
);
