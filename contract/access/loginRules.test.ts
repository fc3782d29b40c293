import { everyDay } from '@testing/week';
import { dependsOnHours, judgeCoreLogin, type LoginRule } from './loginRules';

const rule = (action: LoginRule['action'], address: string, extra = {}, hours?: string): LoginRule => ({
  action,
  priority: 50,
  is_active: true,
  rules: { ip_group: [address], time_period: everyDay(hours) },
  ...extra,
});

const onCore = (rules: LoginRule[], minute = 600) =>
  judgeCoreLogin(rules, { address: '192.0.2.1', weekday: 1, minute }).action;

test('a core heeds the first rule alone, and the latest wins a tie', () => {
  const first = { priority: 1 };
  expect(onCore([rule('allow', '*'), rule('allow', '198.51.100.1', first)])).toBe('reject');
  expect(onCore([rule('reject', '*'), rule('reject', '198.51.100.1', first)])).toBe('allow');
  expect(onCore([rule('allow', '*', first), rule('confirm', '*')])).toBe('confirm');
  expect(onCore([rule('confirm', '*', { reviewers: [] })])).toBe('allow');
  const earlier = { date_updated: '2027/01/01 08:00:00 +0800' };
  const later = { date_updated: '2027/01/01 01:00:00 +0000' };
  expect(onCore([rule('reject', '*', earlier), rule('allow', '*', later)])).toBe('allow');
});

test("a core's range includes the minute at which it ends", () => {
  const morning = [rule('allow', '*', {}, '09:00~12:00')];
  expect([539, 540, 720, 721].map((minute) => onCore(morning, minute))).toEqual(['reject', 'allow', 'allow', 'reject']);
});

test('only an active rule for some hours needs the zone', () => {
  expect(dependsOnHours([rule('allow', '*'), rule('allow', '*', { is_active: false }, '09:00~12:00')])).toBe(false);
  expect(dependsOnHours([rule('allow', '*', {}, '00:00~23:59')])).toBe(true);
});
