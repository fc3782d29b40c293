import { judgeCoreLogin, judgeLogin, sampleMoments } from '@contract/access/loginRules';
import { isForeignPattern } from './access';
import { isLaxer, translated } from './loginRules';

const rule = (action: string, priority: number, addresses: string, hours = '00:00~00:00'): any => ({
  action,
  priority,
  is_active: true,
  reviewers: ['somebody'],
  rules: { ip_group: [addresses], time_period: [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value: hours })) },
});

test.each([
  ['a second allowing rule', [rule('allow', 1, '10.0.0.0/8'), rule('allow', 2, '*')]],
  ['approval after an allowing rule', [rule('allow', 1, '10.0.0.0/8'), rule('confirm', 2, '*')]],
  ['approval before an allowing rule', [rule('confirm', 1, '*'), rule('allow', 2, '10.0.0.0/8', '09:00~18:00')]],
  ['approval before a refusal', [rule('confirm', 1, '*'), rule('reject', 2, '10.0.0.0/8')]],
])('%s would let more in as it stands, and is made to mean what it does on a core', (_, rules) => {
  expect(isLaxer(rules, rules)).toBe(true);
  const here = translated(rules);
  expect(isLaxer(here, rules)).toBe(false);
  const moments = sampleMoments(rules).filter(({ minute }) => minute !== 18 * 60);
  expect(moments.map((moment) => judgeLogin(here, moment).action)).toEqual(
    moments.map((moment) => judgeCoreLogin(rules, moment).action),
  );
});

test('approval from addresses that the first rule does not allow cannot be made to', () => {
  const rules = [rule('allow', 1, '10.0.0.0/8'), rule('confirm', 2, '192.0.2.0/24')];
  expect(isLaxer(translated(rules), rules)).toBe(true);
});

test.each([
  ['\\Arm\\s', true],
  ['rm\\z', true],
  ['rm[[:space:]]+-rf', true],
  ['\\Qrm -rf\\E', true],
  ['\\p{Han}', true],
  ['\\x{72}m', true],
  ['r{,2}m', true],
  ['^rm\\s+-[a-z]{1,3}\\b', false],
  ['C:\\\\Apps\\\\x', false],
  ['\\x72m', false],
])('the pattern %s means something else in JavaScript: %s', (pattern, isForeign) => {
  expect(isForeignPattern(pattern)).toBe(isForeign);
});
