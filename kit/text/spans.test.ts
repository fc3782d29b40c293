import { spanText } from './spans';

test.each([
  [0.9, '0 minutes'],
  [59.9, '59 minutes'],
  [60, '1 hour'],
  [479, '7 hours, 59 minutes'],
  [24 * 60 + 59, '1 day'],
  [2.6 * 24 * 60, '2 days, 14 hours'],
])('%s minutes read as %s', (minutes, text) => {
  expect(spanText(minutes * 60_000, 'en')).toBe(text);
});

test('Chinese puts nothing between the units', () => {
  expect(spanText(51 * 60 * 60_000, 'cn')).toBe('2天3小时');
});
