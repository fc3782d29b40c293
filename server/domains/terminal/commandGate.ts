import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Judgement } from '@contract/sessions/commandRules';
import type { TerminalSize } from '@contract/sessions/terminal';
import type { Stored } from '../../engine/models/tables';
import { commandRulesOf } from '../common/beyondScope';
import { judgeForSystemUser } from '../sessions/judge';
import { deny, holdForReview, type JudgedSession } from './clearance';
import { CommandLine, type LineOwner } from './reading/commandLine';
import type { Entry } from './reading/entry';
import { END_OF_INPUT, INTERRUPT, isErase, isReport, KILL_LINE } from './reading/keys';
import { mayRunOnEndOfInput } from './reading/stops';

const LONGEST_INPUT = 1024 * 1024;
/** Milliseconds until the user is told why a line waits. */
const SILENT_HOLD = 2000;
/** Milliseconds that a paste may keep the thread from other sessions. */
const LONGEST_TURN = 4;
/** The rule that has this matches everything, and says nothing about a line that was only read in doubt. */
const HARMLESS = ':';

type Rule = Stored<'commandRules'>;

/** What the gate needs of its session. */
export interface GateSession extends JudgedSession {
  sendKeys(keys: string): void;
  /** Shows a message of ours in the terminal. */
  say(message: string, tone: 'refusal' | 'notice'): void;
  fail(error: unknown): void;
}

/** Passes keys on to the host, and holds each Enter until the rules have judged the line. */
export class CommandGate implements LineOwner {
  readonly line: CommandLine;
  private queue = '';
  private isBusy = false;
  /** The user has taken back the keys that are waiting for the host. */
  private isWithdrawn = false;
  private isHoldExplained = false;
  private waiting: AbortController | undefined;

  constructor(
    private readonly session: GateSession,
    size: TerminalSize,
    { latency, command }: { latency: number; command?: string },
  ) {
    this.line = new CommandLine(size, latency, this, command);
  }

  get isWaitingForReview(): boolean {
    return this.waiting !== undefined;
  }

  async take(keys: string): Promise<void> {
    const { session } = this;
    // A program may be waiting for its terminal's answer, before it draws the prompt that the queue is waiting for.
    if (isReport(keys)) return session.sendKeys(keys);
    // No key may change the line that is under review.
    if (this.waiting) return keys.includes(INTERRUPT) ? this.waiting.abort() : undefined;
    if (this.queue.length + this.line.draft.typed.length + keys.length > LONGEST_INPUT)
      return this.abandon(session.pass.context.t('terminal.tooMuchInput'));
    const interrupt = keys.indexOf(INTERRUPT);
    if (this.isBusy && interrupt >= 0) this.withdraw(keys.slice(interrupt));
    else if (this.isHoldExplained && (keys === KILL_LINE || isErase(keys))) this.withdraw(keys);
    else this.queue += keys;
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      await this.drain();
    } finally {
      this.isBusy = false;
    }
  }

  sendKeys(keys: string): void {
    this.session.sendKeys(keys);
  }

  isGivenUp(): boolean {
    return this.isWithdrawn || this.session.ended.aborted;
  }

  onLateCommand(text: string | undefined): void {
    const { session } = this;
    const input = text?.trim() ?? session.pass.context.t('terminal.hiddenInput');
    if (!input || session.ended.aborted) return;
    session.logCommand(input, { outcome: 'ran' }).catch((error: unknown) => session.fail(error));
  }

  private async drain(): Promise<void> {
    const { session, line } = this;
    let turn = performance.now();
    while (this.queue && !session.ended.aborted) {
      this.isWithdrawn = false;
      await line.prepare(this.queue);
      if (this.isWithdrawn) continue;
      const { count, enter } = line.type(this.queue);
      session.sendKeys(this.queue.slice(0, count));
      this.queue = this.queue.slice(count + enter.length);
      if (enter) await this.submit(enter);
      if (this.queue && performance.now() - turn > LONGEST_TURN) {
        await nextTurn();
        turn = performance.now();
      }
    }
  }

  private async submit(enter: string): Promise<void> {
    const { session, line } = this;
    let entry: Entry | undefined = await line.read();
    if (this.isGivenUp()) return;
    if (entry.reader !== 'text' && entry.reader !== 'editor') session.review();
    if (!['shell', 'hidden', 'unseen'].includes(entry.reader)) entry = await this.holdIfInDoubt(entry);
    if (!entry || this.isGivenUp()) return;
    if (entry.reader === 'unseen') return this.abandon(session.pass.context.t('terminal.notShown'));
    const isJudged = entry.reader === 'shell' || entry.reader === 'hidden';
    if (isJudged && (enter !== END_OF_INPUT || mayRunOnEndOfInput(line)) && !(await this.admits(entry, enter))) return;
    line.submit(entry, enter);
    session.sendKeys(enter);
  }

  private judge(text: string): Judgement<Rule> {
    const { context, systemUser } = this.session.pass;
    if (!text.trim()) return { verdict: 'allow', command: '' };
    return context.transaction((now) => judgeForSystemUser(now, systemUser.id, text.trim()));
  }

  /**
   * A line that the rules would stop may be a password or a program's text, or the shell may run it next. It waits
   * until the host shows which, and what is running is left alone.
   */
  private async holdIfInDoubt(entry: Entry): Promise<Entry | undefined> {
    const { session, line } = this;
    const { context, systemUser } = session.pass;
    if (entry.reader === 'text' && (await line.isTakingPaste())) return entry;
    const { whole } = line.statementOf(entry);
    const isStopped = [whole, ...(entry.doubts ?? [])].some((text) => this.judge(text).verdict !== 'allow');
    const hasRules = (): boolean => context.transaction((now) => commandRulesOf(now, systemUser.id).length > 0);
    if (!isStopped && !(entry.isOpaque && ((line.draft.hasRecalled && !entry.prompt) || hasRules()))) return entry;
    const timer = setTimeout(
      () => {
        this.isHoldExplained = true;
        session.say(context.t('terminal.lineHeld'), 'notice');
      },
      entry.reader === 'unknown' ? SILENT_HOLD : 3 * SILENT_HOLD,
    );
    const settled = await line.awaitReader();
    clearTimeout(timer);
    if (!settled && this.isHoldExplained && isStopped && !session.ended.aborted)
      await session.logCommand(
        context.t('terminal.hiddenInput'),
        { outcome: 'denied' },
        context.t('terminal.lineHeld'),
      );
    this.isHoldExplained = false;
    return settled;
  }

  private async admits(entry: Entry, enter: string): Promise<boolean> {
    const { session, line } = this;
    const statement = line.statementOf(entry);
    const { whole, code, isText } = statement;
    let { isHidden } = statement;
    let text = whole.trim();
    let judgement = this.judge(code);
    for (const doubt of isText || judgement.verdict === 'deny' ? [] : (entry.doubts ?? [])) {
      const other = doubt === entry.text ? judgement : this.judge(doubt);
      if (other.verdict === 'allow' || other.verdict === judgement.verdict) continue;
      if (judgement.verdict === 'deny' || other.rule?.id === this.judge(HARMLESS).rule?.id) continue;
      text = doubt.trim();
      judgement = other;
      // The screen showed something else for these keys, as it does for a masked password.
      isHidden ||= doubt === line.draft.typed && !doubt.includes('\n');
    }
    line.closeTypedAhead(entry);
    const { verdict, rule } = judgement;
    if (verdict === 'allow') {
      const isLogged = entry.reader === 'shell' && !isText && entry.text.trim() !== '' && enter !== END_OF_INPUT;
      if (isLogged) await session.logCommand(entry.text.trim(), { outcome: 'ran' });
      return true;
    }
    // A reviewer cannot be shown what may be a password.
    if (verdict === 'review' && rule && !isHidden) return this.holdForReview(text, rule, entry);
    this.abandon(await deny(session, { text, isHidden }, judgement), entry);
    return false;
  }

  private async holdForReview(command: string, rule: Rule, entry: Entry): Promise<boolean> {
    const { session } = this;
    this.queue = '';
    this.waiting = new AbortController();
    const applicant = { say: (message: string) => session.say(message, 'notice'), withdrawn: this.waiting.signal };
    const refusal = await holdForReview(session, command, rule, applicant).finally(() => (this.waiting = undefined));
    if (refusal !== undefined) this.abandon(refusal, entry);
    return refusal === undefined;
  }

  private withdraw(rest: string): void {
    this.queue = rest;
    this.isWithdrawn = true;
  }

  /** Makes a shell drop its line, also one that spans several. The rest of a paste goes too, as it counted on this line. */
  private abandon(message: string, entry?: Entry): void {
    this.withdraw('');
    this.line.abandon(entry);
    this.session.say(message, 'refusal');
    this.session.sendKeys(INTERRUPT);
  }
}
