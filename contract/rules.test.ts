import { seeded } from '@testing/random';
import { isAddressPattern, isHostName, matchesAddress } from './access/addresses';
import { formatWireTime, parseWireTime } from './time/datetime';
import { actionsOf, endOfAccess, flagsOf } from './access/grants';
import { buildUrl, isLocalPath, safeUrl } from './api/http';
import { sameValue } from './api/json';
import { chooseLanguage } from './text/language';
import { judgeLogin } from './access/loginRules';
import { checkPassword } from './identity/passwordPolicy';
import { chooseRole, permissionSum } from './identity/roles';
import { parseRanges } from './time/timePeriods';

describe('roles', () => {
  test.each([
    ['Admin', [], 147, 146],
    ['User', ['Admin', 'Auditor'], 19, 18],
    ['User', ['Auditor'], 3, 2],
    ['Auditor', [], 3, 2],
    ['User', ['User'], 1, 1],
  ])('system role %s with organisation roles %j sums to %i and starts as %i', (role, current_org_roles, sum, start) => {
    const profile = { role, current_org_roles } as any;
    expect(permissionSum(profile)).toBe(sum);
    expect(chooseRole(profile, true)).toBe(start);
  });

  test('a stored role picks the area and grants nothing', () => {
    const auditor = { role: 'User', current_org_roles: ['Auditor'] } as any;
    expect([1, 146, 255].map((stored) => chooseRole(auditor, true, stored))).toEqual([1, 2, 2]);
    expect(chooseRole(auditor, false, 2)).toBe(1);
  });
});

describe('addresses', () => {
  test.each([
    '300.1.1.1',
    '127.1',
    '010.0.0.1',
    '192.0.2.0/33',
    '192.0.2.9-192.0.2.1',
    '192.0.2.1-::1',
    '192.0.2.0/',
    '',
  ])('%j is no pattern', (pattern) => {
    expect(isAddressPattern(pattern)).toBe(false);
  });

  test.each([
    ['192.0.2.0/25', '192.0.2.127', true],
    ['192.0.2.0/25', '192.0.2.128', false],
    ['192.0.2.9-192.0.2.10', '192.0.2.10', true],
    ['192.0.2.1', '192.0.2.10', false],
    ['192.0.2.0/24', '::ffff:192.0.2.7', true],
    ['2001:db8::/32', '2001:db8::1', true],
    ['0.0.0.0/0', '2001:db8::1', false],
  ])('%s against %s is %s', (pattern, address, expected) => {
    expect(matchesAddress([pattern], address)).toBe(expected);
  });

  test('a mistyped address is not taken for a host name', () => {
    expect(['db.example.com', '192.0.2.999', 'a b', '-x.test'].map(isHostName)).toEqual([true, false, false, false]);
  });
});

describe('login rules', () => {
  const mondayMorning = [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value: id === 1 ? '09:00~12:00' : '' }));
  const rule = (action, priority, ip_group = ['*'], time_period = mondayMorning) => ({
    action,
    priority,
    is_active: true,
    rules: { ip_group, time_period },
  });
  const judge = (rules, minute = 600) => judgeLogin(rules, { address: '192.0.2.1', weekday: 1, minute }).action;

  test('the lower number decides, and a refusal wins a tie', () => {
    expect(judge([rule('reject', 20), rule('allow', 10)])).toBe('allow');
    expect(judge([rule('allow', 10), rule('reject', 10)])).toBe('reject');
  });

  test('an allow rule keeps its user out everywhere else', () => {
    expect([539, 540, 719, 720].map((minute) => judge([rule('allow', 1)], minute))).toEqual([
      'reject',
      'allow',
      'allow',
      'reject',
    ]);
    expect(judge([rule('allow', 1, ['198.51.100.0/24'])])).toBe('reject');
  });

  test('a rule without periods never matches, and an inactive one does not count', () => {
    expect(judge([rule('reject', 1, ['*'], [])])).toBe('allow');
    expect(judge([rule('allow', 1, ['*'], [])])).toBe('reject');
    expect(judge([{ ...rule('reject', 1), is_active: false }])).toBe('allow');
  });

  test('an end of 00:00 is midnight', () => {
    expect(parseRanges('00:00~00:00')).toEqual([[0, 1440]]);
    expect(parseRanges('12:00~09:00')).toBeUndefined();
  });
});

describe('grants', () => {
  test('the leaves alone do not read back as all', () => {
    const leaves = ['connect', 'upload_file', 'download_file', 'clipboard_copy', 'clipboard_paste'];
    expect(actionsOf(flagsOf(leaves)).sort()).toEqual([...leaves, 'updownload', 'clipboard_copy_paste'].sort());
  });

  test('access ends at the first moment that no rule covers', () => {
    const random = seeded(1);
    for (let round = 0; round < 300; round += 1) {
      const periods = Array.from({ length: random.below(5) }, () => random.below(20)).map((start) => ({
        date_start: start,
        date_expired: start + 1 + random.below(8),
      }));
      let end = 10;
      while (periods.some(({ date_start, date_expired }) => date_start <= end && end < date_expired)) end += 1;
      expect(endOfAccess(periods, 10)).toBe(end === 10 ? undefined : end);
    }
  });
});

describe('the wire', () => {
  test.each(['2080/01/01 08:00:00 +0800', '2080-01-01 08:00:00 +0800', '2080-01-01T00:00:00Z', '2080-01-01T01:00:00'])(
    '%s is one instant',
    (text) => {
      expect(formatWireTime(parseWireTime(text, 'Europe/Berlin').toMillis(), 'UTC')).toBe('2080/01/01 00:00:00 +0000');
    },
  );

  test.each(['', '2080', '10:00', '2080-02-30', 'soon'])('%j is no time', (text) =>
    expect(parseWireTime(text)).toBeUndefined(),
  );

  test("users' text stays inside its part of an address", () => {
    expect(buildUrl('/a/:id/', { id: '../x?y', search: 'a&b=c', empty: '' })).toBe('/a/..%2Fx%3Fy/?search=a%26b%3Dc');
    for (const id of [undefined, '', '.', '..']) expect(() => buildUrl('/a/:id/', { id })).toThrow(':id');
  });

  test.each(['//example.com', '/\\example.com', '/\t/example.com', 'javascript:alert(1)', 'data:text/html,x'])(
    '%j is no place to go',
    (target) => {
      expect(isLocalPath(target)).toBe(false);
      expect(safeUrl(target)).toBeUndefined();
    },
  );

  test('relations compare as sets, and blanks are alike, but false and 0 are values', () => {
    expect([
      sameValue(['a', 'b'], ['b', 'a']),
      sameValue(null, ''),
      sameValue(false, null),
      sameValue(0, ''),
      sameValue('1', 1),
    ]).toEqual([true, true, false, false, false]);
  });

  test('the language is the first known one, else Chinese', () => {
    expect([[null, 'zh-hans', 'en'], [undefined, 'de-DE', 'en-GB'], ['de']].map(chooseLanguage)).toEqual([
      'cn',
      'en',
      'cn',
    ]);
  });
});

test('the password policy names what is missing, with the longer minimum for admins', () => {
  const rule = {
    SECURITY_PASSWORD_MIN_LENGTH: 6,
    SECURITY_ADMIN_USER_PASSWORD_MIN_LENGTH: 10,
    SECURITY_PASSWORD_UPPER_CASE: true,
    SECURITY_PASSWORD_LOWER_CASE: false,
    SECURITY_PASSWORD_NUMBER: true,
    SECURITY_PASSWORD_SPECIAL_CHAR: true,
  };
  const unmet = (password, isAdmin) =>
    checkPassword(password, rule, isAdmin)
      .filter(({ met }) => !met)
      .map(({ name }) => name);
  expect(unmet('abcdef', false)).toEqual(['upperCase', 'number', 'specialCharacter']);
  expect(unmet('ABCD1_', false)).toEqual([]);
  expect(unmet('ABCD1_', true)).toEqual(['length']);
});
