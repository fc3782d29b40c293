import { DateTime } from 'luxon';
import { changeQuery } from './query';
import { matchParameters, pageParameters, readView } from './view';

const requestParameters = (shown) => ({ ...matchParameters(shown), ...pageParameters(shown) });

const now = DateTime.local(2030, 6, 15, 12);
const view = (query: string, definition = {}) => readView(new URLSearchParams(query), definition, 30, now);

test('the query becomes the first request, less what the page keeps for itself', () => {
  expect(
    requestParameters(
      view('ip=+192.0.2.1+&search=&order=-ip&page=3&limit=50&node=n&activeTab=x', { pageParameters: ['node'] }),
    ),
  ).toEqual({ ip: '192.0.2.1', order: '-ip', offset: 100, limit: 50, display: 1, draw: 1 });
});

test('a nonsensical page or size means the first page at the stored size', () => {
  expect(view('page=-2&limit=7')).toMatchObject({ page: 1, pageSize: 30 });
});

test('any change but paging returns to the first page, and keeps the rest', () => {
  expect(changeQuery(new URLSearchParams('page=3&order=ip&a=1'), { b: ' 2 ', a: undefined }).toString()).toBe(
    'order=ip&b=2',
  );
});

test('a day runs from its first millisecond to its last', () => {
  const { start, end } = view('date_start=2030-06-01&date_end=2030-06-01', { days: 7 }).range;
  expect([start, end].map((time) => time.toFormat('dd HH:mm:ss.SSS'))).toEqual(['01 00:00:00.000', '01 23:59:59.999']);
});

test.each(['date_start=nonsense&date_end=2030-06-01', 'date_start=2030-06-09&date_end=2030-06-01'])(
  '%s falls back to five days ago until tomorrow, and says so',
  (query) => {
    const { start, end, isStandIn } = view(query, { days: 7 }).range;
    expect([start.toISODate(), end.toISODate(), isStandIn]).toEqual(['2030-06-10', '2030-06-16', true]);
  },
);

test.each([
  ['date_start=2030-01-01', '2030-01-01', '2030-06-15'],
  ['date_start=2030-01-01T08:30', '2030-01-01', '2030-06-15'],
  ['date_start=2031-01-01', '2031-01-01', '2031-01-01'],
  ['date_end=2030-01-01', undefined, '2030-01-01'],
  ['date_start=2w&date_end=1w', '2030-06-01', '2030-06-08'],
])('%s runs from %s to %s', (query, first, last) => {
  const { start, end, isStandIn } = view(query, { days: 7 }).range;
  expect([start?.toISODate(), end.toISODate(), isStandIn]).toEqual([first, last, undefined]);
});
