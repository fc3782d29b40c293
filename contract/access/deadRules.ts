import { sampleAddresses } from '../addresses';
import { type CommandRule, judgeCommand } from '../commandRules';
import { judgeLogin, type LoginRule } from '../loginRules';
import { parseRanges } from '../timePeriods';

/** Why a rule never decides: it is off, it matches nothing, or the rules before it take all that it matches. */
export type Death = 'inactive' | 'empty' | 'shadowed';

const WEEKDAYS = [0, 1, 2, 3, 4, 5, 6];

/**
 * Exact. The rules cut addresses and the week into pieces, within each of which every rule answers alike, so one
 * sample from each piece finds every rule that ever decides.
 */
export function deadLoginRules<Rule extends LoginRule>(rules: readonly Rule[]): Map<Rule, Death> {
  const addresses = sampleAddresses(rules.flatMap((rule) => rule.rules.ip_group));
  const moments = WEEKDAYS.flatMap((weekday) => {
    const days = rules.flatMap((rule) => rule.rules.time_period.filter(({ id }) => id === weekday));
    const minutes = new Set(days.flatMap(({ value }) => parseRanges(value)?.flat() ?? []));
    return [...minutes].flatMap((minute) => addresses.map((address) => ({ address, weekday, minute })));
  });
  const deciding = new Set(moments.map((moment) => judgeLogin(rules, moment).rule));
  const deathOf = (rule: Rule): Death => {
    if (!rule.is_active) return 'inactive';
    return moments.some((moment) => judgeLogin([rule], moment).rule) ? 'shadowed' : 'empty';
  };
  return new Map(rules.filter((rule) => !deciding.has(rule)).map((rule) => [rule, deathOf(rule)]));
}

const [DENY, ALLOW, REVIEW] = [0, 1, 2];
const STRICTEST_FIRST = [DENY, REVIEW, ALLOW];
const MATCHES_EVERYTHING = /^\^?(\.|\.[*+]\$?)?$/;

/** A pattern with no wildcard, class or shell operator in it cannot match across two commands of a line. */
const STAYS_IN_ONE_COMMAND = /^(?:[\w ^$|()+*?/-]|\\[bswd])*$/;

const strictness = ({ action }: CommandRule): number => STRICTEST_FIRST.indexOf(action);

const namesIn = ({ content }: CommandRule): string[] => content.split('\n').flatMap((name) => name.trim() || []);

function isShadowed(rule: CommandRule, earlier: readonly CommandRule[]): boolean {
  const takesEverything = ({ type, content }: CommandRule): boolean =>
    type === 'regex' && MATCHES_EVERYTHING.test(content);
  if (rule.type === 'regex') {
    const isSame = ({ type, content }: CommandRule): boolean => type === 'regex' && content === rule.content;
    // A match across commands goes by strictness alone, whatever the rules before it say about each command.
    return rule.action === ALLOW || STAYS_IN_ONE_COMMAND.test(rule.content)
      ? earlier.some((other) => takesEverything(other) || isSame(other))
      : earlier.some((other) => isSame(other) && strictness(other) <= strictness(rule));
  }
  // An allowed name counts only at the start of a command, so it cannot cover one that counts anywhere.
  const covering = earlier.filter(
    ({ type, action }) => type === 'command' && (action !== ALLOW || rule.action === ALLOW),
  );
  return namesIn(rule).every(
    (name) => /^[\w ./-]+$/.test(name) && (earlier.some(takesEverything) || judgeCommand(covering, name).rule),
  );
}

/** Whatever it names is certain never to decide. One pattern that hides behind a different one is not found. */
export function deadCommandRules<Rule extends CommandRule>(rules: readonly Rule[]): Map<Rule, Death> {
  const ordered = inMatchingOrder(rules);
  const dead = new Map<Rule, Death>();
  for (const [place, rule] of ordered.entries()) {
    if (rule.type === 'command' && namesIn(rule).length === 0) dead.set(rule, 'empty');
    else if (isShadowed(rule, ordered.slice(0, place))) dead.set(rule, 'shadowed');
  }
  return dead;
}

export function inMatchingOrder<Rule extends CommandRule>(rules: readonly Rule[]): Rule[] {
  return rules.toSorted((left, right) => left.priority - right.priority || strictness(left) - strictness(right));
}
