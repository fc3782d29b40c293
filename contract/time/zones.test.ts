import { fileHeaders } from '@testing/coreClock';
import { holdsAt, measureZone } from './zones';

const JANUARY = Date.parse('2027-01-10T23:59:59Z');
const FEBRUARY = Date.parse('2027-02-01T12:00:00Z');
const JULY = Date.parse('2027-07-10T12:00:00Z');

function measured(zone: string, delay = 0) {
  return measureZone(fileHeaders(zone, JANUARY)['content-disposition'], new Date(JANUARY + delay).toUTCString());
}

test.each([
  ['Asia/Shanghai', 'Etc/GMT-8', 'UTC+08:00', true],
  ['Asia/Kathmandu', 'Asia/Katmandu', 'Asia/Katmandu', true],
  ['Europe/Berlin', 'Etc/GMT-1', 'UTC+01:00', false],
  ['America/New_York', 'Etc/GMT+5', 'UTC-05:00', false],
  ['UTC', 'Etc/GMT+0', 'UTC+00:00', false],
])('a core in %s is measured as %s', (actual, name, label, holdsInSummer) => {
  const zone = measured(actual, 3000);
  expect(zone).toMatchObject({ name, label });
  expect([holdsAt(zone, FEBRUARY), holdsAt(zone, JULY)]).toEqual([true, holdsInSummer]);
});

test('a zone that was named always holds, and an answer that tells no clock gives none', () => {
  expect(holdsAt({ name: 'Europe/Berlin', label: 'Europe/Berlin' }, JULY)).toBe(true);
  expect(holdsAt(undefined, JULY)).toBe(false);
  expect(measureZone('', new Date().toUTCString())).toBeUndefined();
  expect(measured('UTC', NaN)).toBeUndefined();
  expect(measured('UTC', 86_400_000)).toBeUndefined();
});
