import { matchesAddress } from './addresses';
import { type DayPeriod, periodsContain } from './timePeriods';

export type LoginAction = 'reject' | 'allow' | 'confirm';

export interface LoginRule {
  priority: number;
  action: LoginAction;
  is_active: boolean;
  rules: { ip_group: readonly string[]; time_period: readonly DayPeriod[] };
}

export interface LoginMoment {
  address: string;
  /** 0 is Sunday. */
  weekday: number;
  minute: number;
}

/**
 * The matching rule with the lowest priority number decides, and a refusal wins a tie. When none matches, a user who
 * has any `allow` rule is refused: such rules list the only places and times that they may sign in from.
 */
export function judgeLogin<Rule extends LoginRule>(
  rules: readonly Rule[],
  moment: LoginMoment,
): { action: LoginAction; rule?: Rule } {
  const strictness: LoginAction[] = ['reject', 'confirm', 'allow'];
  const active = rules
    .filter((rule) => rule.is_active)
    .sort(
      (left, right) =>
        left.priority - right.priority || strictness.indexOf(left.action) - strictness.indexOf(right.action),
    );
  const rule = active.find(
    ({ rules: { ip_group, time_period } }) =>
      matchesAddress(ip_group, moment.address) && periodsContain(time_period, moment.weekday, moment.minute),
  );
  if (rule) return { action: rule.action, rule };
  return { action: active.some(({ action }) => action === 'allow') ? 'reject' : 'allow' };
}
