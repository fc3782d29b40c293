import {
  dependsOnHours,
  judgeCoreLogin,
  judgeLogin,
  type LoginAction,
  sampleMoments,
} from '@contract/access/loginRules';
import type { RowOf } from '@contract/endpoints';
import { timeOf } from '@contract/time/timeOf';
import {
  type DayPeriod,
  formatRanges,
  MINUTES_PER_DAY,
  type MinuteRange,
  parseRanges,
} from '@contract/time/timePeriods';
import { IANAZone } from 'luxon';
import type { Context } from '../../engine/requests/context';
import { OWN_ZONE } from '../../engine/requests/ownZone';
import type { Copier } from './copier';
import { origins, pick } from './fields';
import type { Subject } from './tally';

type Rule = RowOf<'loginRules'>;

const WEEK = 7 * MINUTES_PER_DAY;
const STRICTNESS: Record<LoginAction, number> = { allow: 0, confirm: 1, reject: 2 };

/** Whether each minute of the week is in, from Sunday on. */
function minutesOf(periods: readonly DayPeriod[]): boolean[] {
  const minutes = Array<boolean>(WEEK).fill(false);
  for (const { id, value } of periods) {
    for (const [start, end] of parseRanges(value) ?? [])
      minutes.fill(true, id * MINUTES_PER_DAY + start, id * MINUTES_PER_DAY + end);
  }
  return minutes;
}

function periodsWhere(isIn: (minuteOfWeek: number) => boolean | undefined): DayPeriod[] {
  return [0, 1, 2, 3, 4, 5, 6].map((id) => {
    const ranges: MinuteRange[] = [];
    for (let minute = 0; minute < MINUTES_PER_DAY; minute += 1) {
      if (!isIn(id * MINUTES_PER_DAY + minute)) continue;
      const start = ranges.at(-1)?.[1] === minute ? ranges.pop()?.[0] : undefined;
      ranges.push([start ?? minute, minute + 1]);
    }
    return { id, value: formatRanges(ranges) };
  });
}

function shifted(periods: readonly DayPeriod[], ahead: number): DayPeriod[] {
  const minutes = minutesOf(periods);
  return periodsWhere((minute) => minutes[(minute - ahead + WEEK) % WEEK]);
}

/** A core asks for approval only where its first rule has allowed the sign-in. */
function within(asking: Rule['rules'], allowed: Rule['rules']): Rule['rules'] {
  const askingMinutes = minutesOf(asking.time_period);
  const allowedMinutes = minutesOf(allowed.time_period);
  return {
    ip_group: asking.ip_group.includes('*') ? allowed.ip_group : asking.ip_group,
    time_period: periodsWhere((minute) => askingMinutes[minute] && allowedMinutes[minute]),
  };
}

/** A core heeds two rules at most, and this server all that are on. These are the rules that mean here what those do. */
export function translated(rules: readonly Rule[]): Rule[] {
  const active = rules
    .filter(({ is_active }) => is_active)
    .sort((left, right) => left.priority - right.priority || timeOf(right.date_updated) - timeOf(left.date_updated));
  const first = active.find(({ action }) => action !== 'confirm');
  const asking = active.find(({ action }) => action === 'confirm');
  return rules.map((rule) => {
    if (rule !== first && (rule !== asking || rule.reviewers.length === 0)) return { ...rule, is_active: false };
    if (!first || !asking) return rule;
    // Here the stricter rule wins a tie.
    const priority = Math.min(first.priority, asking.priority);
    const isNarrowed = rule === asking && first.action === 'allow';
    return { ...rule, priority, rules: isNarrowed ? within(rule.rules, first.rules) : rule.rules };
  });
}

/** A core's range includes the minute at which it ends, which is let pass. */
export function isLaxer(here: readonly Rule[], onCore: readonly Rule[]): boolean {
  return sampleMoments(onCore).some((moment) =>
    [moment, { ...moment, minute: moment.minute + 1 }].every(
      (each) => STRICTNESS[judgeLogin(here, moment).action] < STRICTNESS[judgeCoreLogin(onCore, each).action],
    ),
  );
}

/** A core takes rules that leave out their hours, and weekdays as text. */
function completed(rule: Rule): Rule {
  const { ip_group = [], time_period = [] } = rule.rules as Partial<Rule['rules']>;
  return { ...rule, rules: { ip_group, time_period: time_period.map(({ id, value }) => ({ id: Number(id), value })) } };
}

const isReadable = ({ rules }: Rule): boolean => rules.time_period.every(({ value }) => parseRanges(value));

const canMatch = ({ rules }: Rule): boolean =>
  rules.ip_group.length > 0 && rules.time_period.some(({ value }) => value);

/** Copies one user's rules, and says whether they keep the user out wherever the core does. */
export function copyLoginRules(
  context: Context,
  user: RowOf<'users'>,
  given: readonly Rule[],
  zone: string | undefined,
  copier: Copier,
): boolean {
  if (given.length === 0) return true;
  const { tally } = copier;
  const { time } = context.request;
  const onCore = given.map(completed);
  const planned = translated(onCore);
  const ahead = zone ? IANAZone.create(OWN_ZONE).offset(time) - IANAZone.create(zone).offset(time) : 0;
  const kept: Rule[] = [];
  let isSafe = true;
  for (const [place, rule] of planned.entries()) {
    const subject: Subject = { kind: 'loginRules', id: rule.id, name: `${rule.name} (${user.username})` };
    const rules = isReadable(rule)
      ? { ...rule.rules, time_period: shifted(rule.rules.time_period, ahead) }
      : rule.rules;
    const fields = { ...pick(rule, 'name', 'user', 'priority', 'action', 'reviewers', 'is_active', 'comment'), rules };
    const hasCome = copier.copy(context, subject, fields, { initial: origins(rule), optional: ['comment'] });
    if (hasCome) kept.push(rule);
    else if (rule.is_active && canMatch(rule)) isSafe = false;
    if (hasCome && !rule.is_active && onCore[place]?.is_active)
      tally.note(subject, 'Switched off, since the core never heeds it');
    if (!hasCome || !dependsOnHours([rule])) continue;
    if (!zone) {
      isSafe = false;
      tally.note(subject, "The core's time zone is not known. Name it with --core-zone");
    } else if (ahead !== 0) {
      tally.note(subject, `Its hours were moved by ${ahead / 60} h into this server's zone, ${OWN_ZONE}`);
    }
  }
  return isSafe && !isLaxer(kept, onCore);
}
