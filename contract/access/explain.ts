import { DateTime } from 'luxon';
import { sampleAddresses } from './addresses';
import { dependsOnHours, judgeCoreLogin, judgeLogin, type LoginJudge, type LoginMoment } from './loginRules';
import type { ApprovalRule, AccessSnapshot, Grant, Person, SignInRule, Target } from './snapshot';
import { judgeAccess, type Login, type Reason } from './verdict';

/** These hold a connection up or limit it, but do not rule it out. */
const CAVEATS = [
  'signInFromSome',
  'signInNeedsApproval',
  'signInHoursUnknown',
  'approvalRequired',
  'approvalByName',
] as const;

export type Cause = Reason | 'lockedOut' | 'signInRefused' | 'signInNotAllowed' | (typeof CAVEATS)[number];

export interface Explanation {
  cause: Cause;
  grant?: Grant;
  signInRule?: SignInRule;
  approvalRule?: ApprovalRule;
}

export const isBlocking = ({ cause }: Explanation): boolean => !CAVEATS.some((caveat) => caveat === cause);

/** `zone` is the server's, which is what login rules speak of. */
export function momentAt(time: number, zone: string | undefined): Omit<LoginMoment, 'address'> {
  const { weekday, hour, minute } = DateTime.fromMillis(time, { zone });
  return { weekday: weekday % 7, minute: hour * 60 + minute };
}

export const loginJudgeOf = ({ heedsFirstRule }: AccessSnapshot): LoginJudge =>
  heedsFirstRule ? judgeCoreLogin : judgeLogin;

/** Without an address it tries one from every range that the rules tell apart. */
function explainSignIn(snapshot: AccessSnapshot, address: string | undefined): Explanation[] {
  const { signInRules: rules, time, zone } = snapshot;
  const timed = zone ? undefined : rules.find((rule) => dependsOnHours([rule]));
  if (timed) return [{ cause: 'signInHoursUnknown', signInRule: timed }];
  const addresses = address ? [address] : sampleAddresses(rules.flatMap((rule) => rule.rules.ip_group));
  const outcomes = addresses.map((each) => loginJudgeOf(snapshot)(rules, { ...momentAt(time, zone), address: each }));
  const refusals = outcomes.filter(({ action }) => action === 'reject');
  const refusing = refusals.find(({ rule }) => rule)?.rule;
  const signInRule = refusing ?? rules.find(({ is_active: isActive, action }) => isActive && action === 'allow');
  if (refusals.length === outcomes.length)
    return [{ cause: refusing ? 'signInRefused' : 'signInNotAllowed', signInRule }];
  const asking = outcomes.find(({ action }) => action === 'confirm')?.rule;
  return [
    ...(refusals.length > 0 ? [{ cause: 'signInFromSome', signInRule } as const] : []),
    ...(asking ? [{ cause: 'signInNeedsApproval', signInRule: asking } as const] : []),
  ];
}

/** All that stands between a person and a target now, from the sign-in to the connection. The worst comes first. */
export function explainAccess(
  snapshot: AccessSnapshot,
  person: Person,
  target: Target,
  address?: string,
): { explanations: Explanation[]; logins: Login[] } {
  const { obstacles, logins } = judgeAccess(person, target, snapshot);
  const approvals = new Set(logins.flatMap(({ approval }) => approval ?? []));
  const byName = new Set(logins.flatMap(({ approvalsByName }) => approvalsByName));
  const explanations: Explanation[] = [
    ...obstacles.map(({ reason, grant }) => ({ cause: reason, grant })),
    ...(person.isLockedOut ? [{ cause: 'lockedOut' } as const] : []),
    ...explainSignIn(snapshot, address),
    ...[...approvals].map((approvalRule) => ({ cause: 'approvalRequired', approvalRule }) as const),
    ...[...byName].map((approvalRule) => ({ cause: 'approvalByName', approvalRule }) as const),
  ];
  return {
    logins,
    explanations: explanations.sort((left, right) => Number(isBlocking(right)) - Number(isBlocking(left))),
  };
}
