import { type CommandRule, judgeCommand } from '../sessions/commandRules';
import { judgeLogin, type LoginRule, sampleMoments } from './loginRules';

/** Why a rule never decides: it is off, it matches nothing, or the rules before it take all that it matches. */
export type Death = 'inactive' | 'empty' | 'shadowed';

/** Exact, since one sample from each piece of addresses and times finds every rule that ever decides. */
export function deadLoginRules<Rule extends LoginRule>(rules: readonly Rule[], judge = judgeLogin): Map<Rule, Death> {
  const moments = sampleMoments(rules);
  const deciding = new Set(moments.map((moment) => judge(rules, moment).rule));
  const deathOf = (rule: Rule): Death => {
    if (!rule.is_active) return 'inactive';
    return moments.some((moment) => judgeLogin([rule], moment).rule) ? 'shadowed' : 'empty';
  };
  return new Map(rules.filter((rule) => !deciding.has(rule)).map((rule) => [rule, deathOf(rule)]));
}

const DENY = 0;
const ALLOW = 1;
const REVIEW = 2;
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
