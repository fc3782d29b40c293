import { DateTime } from 'luxon';
import { seeded } from '@testing/random';
import { barEdges, MOST_BARS } from './histogram';

test('bars cover any range exactly, in order, and are never too many', () => {
  const random = seeded(7);
  for (let round = 0; round < 60; round += 1) {
    const zone = random.pick(['UTC', 'Europe/Berlin', 'Asia/Kolkata']);
    const start = DateTime.fromMillis(1.7e12 + random.below(4e10), { zone });
    const end = start.plus(random.below(10 ** (1 + random.below(13))));
    const edges = barEdges(start, end);
    expect([edges[0], edges.at(-1)]).toEqual([start.toMillis(), end.toMillis() + 1]);
    expect(edges.every((edge, index) => index === 0 || edge > edges[index - 1])).toBe(true);
    expect(edges.length - 1).toBeLessThanOrEqual(MOST_BARS);
  }
});

test('daily bars start at local midnight, also across a change of the clocks', () => {
  const at = (text) => DateTime.fromISO(text, { zone: 'Europe/Berlin' });
  const inner = barEdges(at('2030-02-10T15:00'), at('2030-05-10T15:00')).slice(1, -1);
  expect(new Set(inner.map((edge) => DateTime.fromMillis(edge, { zone: 'Europe/Berlin' }).toFormat('HH:mm')))).toEqual(
    new Set(['00:00']),
  );
  expect(inner).toHaveLength(89);
});
