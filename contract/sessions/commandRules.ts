import { commandsOf } from './shellCommands';

/** A rule's `action` on the wire is its place in this list. */
const VERDICTS = ['deny', 'allow', 'review'] as const;
const STRICTEST_FIRST = ['deny', 'review', 'allow'] as const;

export type Verdict = (typeof VERDICTS)[number];

export interface CommandRule {
  type: 'regex' | 'command';
  content: string;
  priority: number;
  action: 0 | 1 | 2;
}

export interface Judgement<Rule> {
  verdict: Verdict;
  /** Absent when no rule matches, which allows the line. */
  rule?: Rule;
  /** The part of the line that the rule matched. */
  command: string;
}

const strictness = (verdict: Verdict): number => STRICTEST_FIRST.indexOf(verdict);

/**
 * An allowed name has to start the command, or `rm ls` would pass as `ls`. Any other counts wherever it stands as a
 * word, so `sudo rm`, `/bin/rm` and `sh -c 'rm x'` are caught too.
 */
function namePattern(name: string, verdict: Verdict): string {
  const words = name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+');
  if (verdict === 'allow') return `^${words}(?:\\s|$)`;
  return `${/^\w/.test(name) ? '(?<![\\w-])' : ''}${words}${/\w$/.test(name) ? '(?![\\w-])' : ''}`;
}

function patternOf({ type, content, action }: CommandRule): RegExp {
  if (type === 'regex') return new RegExp(content);
  const names = content.split('\n').flatMap((name) => name.trim() || []);
  return new RegExp(names.map((name) => namePattern(name, VERDICTS[action])).join('|') || '(?!)');
}

/**
 * Each command of the line is decided by the matching rule with the lowest priority number, the stricter one in a tie.
 * The line gets the strictest of those verdicts, so an allowed command cannot carry a denied one past its rule.
 */
export function judgeCommand<Rule extends CommandRule>(rules: readonly Rule[], line: string): Judgement<Rule> {
  const ordered = rules
    .map((rule) => ({ rule, verdict: VERDICTS[rule.action], pattern: patternOf(rule) }))
    .sort(
      (left, right) => left.rule.priority - right.rule.priority || strictness(left.verdict) - strictness(right.verdict),
    );
  const commands = commandsOf(line);
  const whole = line.trim();
  const judgements = commands.flatMap((command): Judgement<Rule>[] => {
    const found = ordered.find(({ pattern }) => pattern.test(command));
    return found ? [{ verdict: found.verdict, rule: found.rule, command }] : [];
  });
  // A pattern such as `curl.*\| *sh` spans commands, and shows in none of them alone.
  for (const { rule, verdict, pattern } of whole ? ordered : []) {
    if (verdict !== 'allow' && pattern.test(whole) && !commands.some((command) => pattern.test(command)))
      judgements.push({ verdict, rule, command: whole });
  }
  const [strictest] = judgements.sort((left, right) => strictness(left.verdict) - strictness(right.verdict));
  return strictest ?? { verdict: 'allow', command: whole };
}
