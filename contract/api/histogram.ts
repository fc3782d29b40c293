import type { DateTime, DurationLikeObject } from 'luxon';

export const MOST_BARS = 120;

/** Bar `n` counts the rows from `edges[n]` up to, but without, `edges[n + 1]`. Times are epoch milliseconds. */
export type Histogram = { edges: number[]; counts: number[] };

const STEPS: [unit: 'second' | 'minute' | 'hour' | 'day' | 'week' | 'month' | 'year', size: number][] = [
  ['second', 1],
  ['second', 15],
  ['minute', 1],
  ['minute', 5],
  ['minute', 15],
  ['hour', 1],
  ['hour', 3],
  ['hour', 12],
  ['day', 1],
  ['week', 1],
  ['month', 1],
  ['year', 1],
  ['year', 100],
];

/** Bars of the shortest round length that fits, on the clock of `start`. The outer two are cut to the range. */
export function barEdges(start: DateTime, end: DateTime): number[] {
  const [unit, size] = STEPS.find(([name, amount]) => end.diff(start).as(`${name}s`) / amount < MOST_BARS - 2) ?? [
    'year',
    10_000,
  ];
  const step: DurationLikeObject = { [`${unit}s`]: size };
  const edges = [start.toMillis()];
  const larger = { second: 'minute', minute: 'hour', hour: 'day' } as const;
  const origin = start.startOf(unit === 'second' || unit === 'minute' || unit === 'hour' ? larger[unit] : unit);
  for (let edge = origin; edge <= end; edge = edge.plus(step)) {
    if (edge > start) edges.push(edge.toMillis());
  }
  return [...edges, end.toMillis() + 1];
}
