import { createContext, Script } from 'node:vm';
import { judgeCommand, type Judgement } from '@contract/sessions/commandRules';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import type { Context } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { commandRulesOf } from '../common/beyondScope';

const LONGEST_JUDGING = 500;

/** Only a script can be stopped in the middle of a regular expression. */
const timed = { script: new Script('work()'), scope: createContext({}) };

/** A line that a pattern takes too long over is denied, with no rule. */
function judgeInTime(context: Context, systemUserId: string, line: string): Judgement<Stored<'commandRules'>> {
  const rules = commandRulesOf(context, systemUserId);
  timed.scope.work = () => judgeCommand(rules, line);
  try {
    return timed.script.runInContext(timed.scope, { timeout: LONGEST_JUDGING }) as Judgement<Stored<'commandRules'>>;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return { verdict: 'deny', command: line };
  }
}

/** What the system user's filters say about a line. Its `command` is for messages, and so holds no credential. */
export function judgeForSystemUser(
  context: Context,
  systemUserId: string,
  line: string,
): Judgement<Stored<'commandRules'>> {
  const judgement = judgeInTime(context, systemUserId, line);
  // The part that a rule matched has lost its quotes, and with them the sign of where a credential ends.
  const shown = maskCredentials(line);
  return shown === line ? judgement : { ...judgement, command: shown };
}

export function isHeldByRule(context: Context, systemUserId: string, line: string, ruleId: string): boolean {
  const { verdict, rule } = judgeForSystemUser(context, systemUserId, line);
  return verdict === 'review' && rule?.id === ruleId;
}
