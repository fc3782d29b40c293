import type { Judgement } from '@contract/sessions/commandRules';
import { userLabel } from '../../engine/records/operationLog';
import type { Stored } from '../../engine/models/tables';
import { defineWrite } from '../../engine/work/writes';
import { raiseAlert } from '../common/alerts';
import { isHeldByRule, judgeForSystemUser } from '../sessions/judge';
import { type Reviewer, reviewerOf, type Ruling } from '../sessions/outcome';
import { askForConfirmation, awaitConfirmation, type StillHeld, whyNotApproved } from '../tickets/confirmations';
import { explain, namesOf, type Pass } from './admission';
import type { CommandLine, Entry } from './commandLine';

/** Makes a shell drop its line, also one that spans several. */
const INTERRUPT = '\x03';
const LONGEST_INPUT = 1024 * 1024;

const NOTHING: Entry = { text: '', isHidden: false };

/** Two backslashes stand for one, and continue nothing. */
function isContinued(text: string): boolean {
  let start = text.length;
  while (text[start - 1] === '\\') start -= 1;
  return (text.length - start) % 2 === 1;
}

/** What the gate needs of its session. */
export interface GateSession {
  pass: Pass;
  record: Stored<'sessions'>;
  ended: AbortSignal;
  sendKeys(keys: string): void;
  /** Shows a message of ours in the terminal. */
  say(message: string, tone: 'refusal' | 'notice'): void;
  /** Resolves once the entry is on the disk. */
  logCommand(input: string, ruling: Ruling, answer?: string): Promise<void>;
  /** Ends the session if its grant has gone. */
  review(): void;
}

/** Passes keys on to the host, and holds each Enter until the rules have judged the line. */
export class CommandGate {
  private queue = '';
  private isBusy = false;
  /** The earlier lines of a command that ended them with a backslash. */
  private unfinished = NOTHING;
  private waiting: AbortController | undefined;

  constructor(
    private readonly session: GateSession,
    private readonly line: CommandLine,
  ) {}

  get isWaitingForReview(): boolean {
    return this.waiting !== undefined;
  }

  async take(keys: string): Promise<void> {
    // No key may change the line that is under review.
    if (this.waiting) return keys.includes(INTERRUPT) ? this.waiting.abort() : undefined;
    const { session, line } = this;
    if (this.queue.length + line.length + keys.length > LONGEST_INPUT)
      return this.abandon(session.pass.context.t('terminal.tooMuchInput'));
    this.queue += keys;
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      while (this.queue && !session.ended.aborted) {
        const count = line.type(this.queue);
        const typed = this.queue.slice(0, count);
        const enter = this.queue.charAt(count);
        this.queue = this.queue.slice(count + 1);
        if (typed.includes(INTERRUPT)) this.unfinished = NOTHING;
        session.sendKeys(typed);
        if (enter) await this.submit(enter);
      }
    } finally {
      this.isBusy = false;
    }
  }

  private async submit(enter: string): Promise<void> {
    const { session } = this;
    const entry = await this.line.read();
    if (entry && !session.ended.aborted) session.review();
    if (session.ended.aborted || (entry && !(await this.admits(entry)))) return;
    const whole = this.joined(entry ?? NOTHING);
    this.unfinished = entry && isContinued(entry.text) ? { ...whole, text: whole.text.slice(0, -1) } : NOTHING;
    this.line.clear(enter);
    session.sendKeys(enter);
  }

  private joined({ text, isHidden }: Entry): Entry {
    return { text: this.unfinished.text + text, isHidden: this.unfinished.isHidden || isHidden };
  }

  private async admits(entry: Entry): Promise<boolean> {
    const { context, systemUser } = this.session.pass;
    const whole = this.joined(entry);
    const text = whole.text.trim();
    const isHidden = whole.isHidden;
    const judgement = context.transaction((now) => judgeForSystemUser(now, systemUser.id, text));
    const { verdict, rule } = judgement;
    if (verdict === 'allow') {
      if (!entry.isHidden) await this.session.logCommand(entry.text.trim(), { outcome: 'ran' });
      return true;
    }
    // A reviewer cannot be shown what may be a password.
    if (verdict === 'review' && rule && !isHidden) return this.holdForReview(text, rule);
    await this.deny({ text, isHidden }, judgement);
    return false;
  }

  private async deny({ text, isHidden }: Entry, { rule, command }: Judgement<Stored<'commandRules'>>): Promise<void> {
    const { context } = this.session.pass;
    const { t } = context;
    const [input, part] = isHidden ? [t('terminal.hiddenInput'), t('terminal.hiddenInput')] : [text, command];
    const message = rule
      ? t('terminal.denied', { command: part, filter: context.describe('commandFilters', rule.filter) })
      : t('terminal.notJudged');
    await this.session.logCommand(input, { outcome: 'denied' }, message);
    await alertSubscribers(context, { session: this.session.record, command: input });
    this.abandon(message);
  }

  private async holdForReview(command: string, rule: Stored<'commandRules'>): Promise<boolean> {
    const { session } = this;
    const { context, asset, systemUser } = session.pass;
    const { reviewers } = rule;
    const held = { asset: asset.id, systemUser: systemUser.id, session: session.record.id, command, rule: rule.id };
    let cause: string;
    let refuser: Reviewer | undefined;
    this.queue = '';
    this.waiting = new AbortController();
    try {
      const ticket = await askForConfirmation(context, {
        type: 'command_confirm',
        applicant: context.caller.id,
        reviewers,
        ...held,
      });
      session.say(context.t('terminal.waitingForCommand', { reviewers: namesOf(reviewers, context) }), 'notice');
      const isStillHeld: StillHeld = (now) => isHeldByRule(now, systemUser.id, command, rule.id);
      const decision = await awaitConfirmation(context, ticket, isStillHeld, {
        withdrawn: this.waiting.signal,
        disconnected: session.ended,
      });
      if (decision === 'rejected') refuser = reviewerOf(context, ticket);
      if (decision === 'approved') session.review();
      if (decision === 'approved' && !session.ended.aborted) {
        session.say(context.t('terminal.commandApproved'), 'notice');
        await session.logCommand(command, { outcome: 'approved', ...reviewerOf(context, ticket) });
        return true;
      }
      cause = decision === 'approved' ? context.t('terminal.endedFirst') : whyNotApproved(context, ticket);
    } catch (error) {
      cause = explain(error);
    } finally {
      this.waiting = undefined;
    }
    const refusal = context.t('terminal.commandNotApproved', { cause });
    await session.logCommand(command, { outcome: 'rejected', ...refuser }, refusal);
    this.abandon(refusal);
    return false;
  }

  /** The rest of a paste goes too, as it counted on this line having run. */
  private abandon(message: string): void {
    this.queue = '';
    this.unfinished = NOTHING;
    this.line.clear(INTERRUPT);
    this.session.say(message, 'refusal');
    this.session.sendKeys(INTERRUPT);
  }
}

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
