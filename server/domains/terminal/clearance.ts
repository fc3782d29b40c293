import type { Judgement } from '@contract/sessions/commandRules';
import { userLabel } from '../../engine/records/operationLog';
import type { Stored } from '../../engine/models/tables';
import { defineWrite } from '../../engine/work/writes';
import { raiseAlert } from '../common/alerts';
import { isHeldByRule, judgeForSystemUser } from '../sessions/judge';
import { type Reviewer, reviewerOf, type Ruling } from '../sessions/outcome';
import { askForConfirmation, awaitConfirmation, type StillHeld, whyNotApproved } from '../tickets/confirmations';
import { explain, namesOf, type Pass } from './admission';

/** What judging a command needs of its session. */
export interface JudgedSession {
  pass: Pass;
  record: Stored<'sessions'>;
  ended: AbortSignal;
  /** Resolves once the entry is on the disk. */
  logCommand(input: string, ruling: Ruling, answer?: string): Promise<void>;
  /** Ends the session if its grant has gone. */
  review(): void;
}

/** Whoever gave the command, for as long as it waits for a reviewer. */
export interface Applicant {
  say(message: string): void;
  withdrawn: AbortSignal;
}

type Rule = Stored<'commandRules'>;

export const alertSubscribers = defineWrite(
  'alertSubscribers',
  (context, { session, command }: { session: Stored<'sessions'>; command: string }) => {
    const { id, org_id, asset } = session;
    raiseAlert(context, 'CommandAlertMessage', ({ t }) => ({
      subject: t('terminal.alert', { user: userLabel(session), asset }),
      facts: [[t('terminal.alertCommand'), command]],
      link: { path: `/terminal/sessions/${id}?oid=${org_id}`, text: t('terminal.alertLink') },
    }));
  },
);

/** Logs and reports a denied command, and gives the words for its user. */
export async function deny(
  session: JudgedSession,
  { text, isHidden }: { text: string; isHidden?: boolean },
  { rule, command }: Judgement<Rule>,
): Promise<string> {
  const { context } = session.pass;
  const { t } = context;
  const [input, part] = isHidden ? [t('terminal.hiddenInput'), t('terminal.hiddenInput')] : [text, command];
  const message = rule
    ? t('terminal.denied', { command: part, filter: context.describe('commandFilters', rule.filter) })
    : t('terminal.notJudged');
  await session.logCommand(input, { outcome: 'denied' }, message);
  await alertSubscribers(context, { session: session.record, command: input });
  return message;
}

/** Waits for a reviewer and logs the outcome. Gives the words of a refusal, or nothing once it may run. */
export async function holdForReview(
  session: JudgedSession,
  command: string,
  rule: Rule,
  applicant: Applicant,
): Promise<string | undefined> {
  const { context, asset, systemUser } = session.pass;
  const { reviewers } = rule;
  const held = { asset: asset.id, systemUser: systemUser.id, session: session.record.id, command, rule: rule.id };
  let cause: string;
  let refuser: Reviewer | undefined;
  try {
    const ticket = await askForConfirmation(context, {
      type: 'command_confirm',
      applicant: context.caller.id,
      reviewers,
      ...held,
    });
    applicant.say(context.t('terminal.waitingForCommand', { reviewers: namesOf(reviewers, context) }));
    const isStillHeld: StillHeld = (now) => isHeldByRule(now, systemUser.id, command, rule.id);
    const decision = await awaitConfirmation(context, ticket, isStillHeld, {
      withdrawn: applicant.withdrawn,
      disconnected: session.ended,
    });
    if (decision === 'rejected') refuser = reviewerOf(context, ticket);
    if (decision === 'approved') session.review();
    if (decision === 'approved' && !session.ended.aborted) {
      applicant.say(context.t('terminal.commandApproved'));
      await session.logCommand(command, { outcome: 'approved', ...reviewerOf(context, ticket) });
      return undefined;
    }
    cause = decision === 'approved' ? context.t('terminal.endedFirst') : whyNotApproved(context, ticket);
  } catch (error) {
    cause = explain(error);
  }
  const refusal = context.t('terminal.commandNotApproved', { cause });
  await session.logCommand(command, { outcome: 'rejected', ...refuser }, refusal);
  return refusal;
}

/**
 * Judges and logs a command that comes whole, and holds it where a reviewer has to approve. Gives the words of a
 * refusal, or nothing once it may run.
 */
export async function clearCommand(
  session: JudgedSession,
  entry: { text: string; isHidden?: boolean },
  applicant: Applicant,
): Promise<string | undefined> {
  const { context, systemUser } = session.pass;
  const whyEnded = (): string | undefined => (session.ended.reason as Error | undefined)?.message;
  session.review();
  if (session.ended.aborted) return whyEnded();
  const judgement = context.transaction((now) => judgeForSystemUser(now, systemUser.id, entry.text));
  const { verdict, rule } = judgement;
  if (verdict === 'allow') {
    if (!entry.isHidden) await session.logCommand(entry.text, { outcome: 'ran' });
    return whyEnded();
  }
  // A reviewer cannot be shown what may be a password.
  if (verdict === 'review' && rule && !entry.isHidden) return holdForReview(session, entry.text, rule, applicant);
  return deny(session, entry, judgement);
}
