import { matchesAddress, sampleAddresses } from './addresses';
import { parseWireTime } from '../time/datetime';
import { type DayPeriod, MINUTES_PER_DAY, parseRanges, periodsContain } from '../time/timePeriods';

export type LoginAction = 'reject' | 'allow' | 'confirm';

export interface LoginRule {
  priority: number;
  action: LoginAction;
  is_active: boolean;
  rules: { ip_group: readonly string[]; time_period: readonly DayPeriod[] };
  /** These two matter on a core alone. */
  date_updated?: string | number;
  reviewers?: readonly string[];
}

export interface LoginMoment {
  address: string;
  /** 0 is Sunday. */
  weekday: number;
  minute: number;
}

export type LoginJudge = <Rule extends LoginRule>(
  rules: readonly Rule[],
  moment: LoginMoment,
) => { action: LoginAction; rule?: Rule };

const WEEKDAYS = [0, 1, 2, 3, 4, 5, 6];

const matches = ({ rules }: LoginRule, { address, weekday, minute }: LoginMoment): boolean =>
  matchesAddress(rules.ip_group, address) && periodsContain(rules.time_period, weekday, minute);

/**
 * The matching rule with the lowest priority number decides, and a refusal wins a tie. When none matches, a user who
 * has any `allow` rule is refused: such rules list the only places and times that they may sign in from.
 */
export const judgeLogin: LoginJudge = (rules, moment) => {
  const strictness: LoginAction[] = ['reject', 'confirm', 'allow'];
  const active = rules
    .filter((rule) => rule.is_active)
    .sort(
      (left, right) =>
        left.priority - right.priority || strictness.indexOf(left.action) - strictness.indexOf(right.action),
    );
  const rule = active.find((each) => matches(each, moment));
  if (rule) return { action: rule.action, rule };
  return { action: active.some(({ action }) => action === 'allow') ? 'reject' : 'allow' };
};

const changedAt = (rule: LoginRule): number => parseWireTime(String(rule.date_updated))?.toMillis() ?? 0;

/**
 * A core looks at the first rule that allows or refuses, and does the opposite where that does not match. Then it looks
 * at the first that asks for approval. The latest change wins a tie, and a range includes the minute at which it ends.
 */
export const judgeCoreLogin: LoginJudge = (rules, moment) => {
  const active = rules
    .filter((rule) => rule.is_active)
    .sort((left, right) => left.priority - right.priority || changedAt(right) - changedAt(left));
  const isMet = (rule: LoginRule): boolean =>
    matches(rule, moment) || matches(rule, { ...moment, minute: moment.minute - 1 });
  const first = active.find(({ action }) => action !== 'confirm');
  const rule = first && isMet(first) ? first : undefined;
  if (first?.action === (rule ? 'reject' : 'allow')) return { action: 'reject', rule };
  const asking = active.find(({ action }) => action === 'confirm');
  if (asking && asking.reviewers?.length !== 0 && isMet(asking)) return { action: 'confirm', rule: asking };
  return { action: 'allow', rule };
};

/** The rules cut addresses and the week into pieces, within each of which every rule answers alike. One of each. */
export function sampleMoments(rules: readonly LoginRule[]): LoginMoment[] {
  const addresses = sampleAddresses(rules.flatMap((rule) => rule.rules.ip_group));
  return WEEKDAYS.flatMap((weekday) => {
    const days = rules.flatMap((rule) => rule.rules.time_period.filter(({ id }) => id === weekday));
    const edges = days
      .flatMap(({ value }) => parseRanges(value) ?? [])
      .flatMap(([start, end]) => [start, end, end + 1]);
    const minutes = [...new Set([0, ...edges])].filter((minute) => minute < MINUTES_PER_DAY);
    return minutes.flatMap((minute) => addresses.map((address) => ({ address, weekday, minute })));
  });
}

/** Whether it takes the time, and so the server's zone, to judge a sign-in. */
export function dependsOnHours(rules: readonly LoginRule[]): boolean {
  const isAlways = (rule: LoginRule): boolean =>
    sampleMoments([rule]).every(({ weekday, minute }) => periodsContain(rule.rules.time_period, weekday, minute));
  return rules.some((rule) => rule.is_active && !isAlways(rule));
}
