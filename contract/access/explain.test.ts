import { DAY, snapshot, grant, host, NOW, person } from '@testing/snapshots';
import { explainAccess, isBlocking } from './explain';

const week = (value = '00:00~00:00') => [0, 1, 2, 3, 4, 5, 6].map((id) => ({ id, value }));
const signInRule = (action: string, ip_group = ['*'], hours?: string) => ({
  signInRules: [
    {
      id: 'r',
      name: 'r',
      user: 'ann',
      priority: 50,
      is_active: true,
      action,
      rules: { ip_group, time_period: week(hours) },
    },
  ],
});
const approvalRule = (extra = {}) => ({
  approvalRules: [
    {
      id: 'a',
      name: 'a',
      organisation: 'org',
      isActive: true,
      priority: 50,
      reviewers: [],
      usernames: ['ann'],
      hostnames: ['*'],
      addresses: ['192.0.2.0/24'],
      systemUserNames: ['*'],
      systemUsernames: ['*'],
      protocols: ['ssh'],
      ...extra,
    },
  ],
});
const rule = (extra: object) => ({ grants: [grant('rule', extra)] });

function causes(parts: any, address?: string) {
  const whole = snapshot(parts);
  const { explanations } = explainAccess(whole, whole.people[0], whole.targets[0], address);
  return explanations.map((each) => (isBlocking(each) ? each.cause : `(${each.cause})`));
}

test.each<[string[], object, string?]>([
  [[], {}],
  [['userInactive'], { people: [person('ann', { isActive: false })] }],
  [['userExpired'], { people: [person('ann', { expires: NOW })] }],
  [['lockedOut'], { people: [person('ann', { isLockedOut: true })] }],
  [['targetInactive'], { targets: [host('web', { isActive: false })] }],
  [['noRule'], rule({ users: ['bob'] })],
  [['noRule'], rule({ targets: [], nodes: ['1:11', '1:1:1'] })],
  [[], rule({ targets: [], nodes: ['1'] })],
  [['ruleExpired'], rule({ ends: NOW })],
  [['ruleInactive'], rule({ isActive: false })],
  [['ruleNotStarted'], rule({ starts: NOW + 1 })],
  [[], rule({ starts: NOW })],
  [['noSystemUser'], rule({ systemUsers: ['desktop'] })],
  [['noConnect'], rule({ actions: 0 })],
  [['ruleExpired', 'ruleInactive'], rule({ ends: NOW - DAY, isActive: false })],
  [[], { grants: [grant('old', { ends: NOW - DAY }), grant('new')] }],
  [['signInRefused'], signInRule('reject')],
  [['signInNotAllowed'], signInRule('allow', ['*'], '08:00~11:00')],
  [[], { ...signInRule('allow', ['*'], '19:00~21:00'), zone: 'Asia/Shanghai' }],
  [['(signInFromSome)'], signInRule('allow', ['198.51.100.0/24'])],
  [[], signInRule('allow', ['198.51.100.0/24']), '198.51.100.7'],
  [['signInNotAllowed'], signInRule('allow', ['198.51.100.0/24']), '203.0.113.7'],
  [['(signInNeedsApproval)'], signInRule('confirm')],
  [['(approvalRequired)'], approvalRule()],
  [['(approvalRequired)'], { ...approvalRule({ systemUsernames: ['ann'] }), ...rule({ systemUsers: ['own'] }) }],
  [[], approvalRule({ addresses: ['203.0.113.0/24'] })],
  [
    ['(approvalRequired)'],
    {
      ...approvalRule({ usernames: ['e\u0301quipe'], hostnames: ['WEB'] }),
      people: [person('ann', { username: 'Équipe' })],
    },
  ],
  [[], approvalRule({ usernames: ['anne'] })],
  [[], approvalRule({ isActive: false })],
  [[], approvalRule({ organisation: 'another' })],
])('%j is the answer in case %#', (expected, parts, ...rest) =>
  expect(causes(parts, typeof rest[0] === 'string' ? rest[0] : undefined)).toEqual(expected),
);

test('access ends with the last rule that follows without a gap, or with the account', () => {
  const grants = [
    grant('first', { ends: NOW + 2 * DAY }),
    grant('next', { starts: NOW + 2 * DAY, ends: NOW + 9 * DAY }),
    grant('after a gap', { starts: NOW + 10 * DAY }),
  ];
  const endFor = (who) => explainAccess(snapshot({ grants }), who, host('web')).logins[0].ends;
  expect([person('ann'), person('ann', { expires: NOW + DAY })].map(endFor)).toEqual([NOW + 9 * DAY, NOW + DAY]);
});
