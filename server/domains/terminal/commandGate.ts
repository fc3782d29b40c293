import type { Stored } from '../../engine/models/tables';
import { judgeForSystemUser } from '../sessions/judge';
import { deny, holdForReview, type JudgedSession } from './clearance';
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
export interface GateSession extends JudgedSession {
  sendKeys(keys: string): void;
  /** Shows a message of ours in the terminal. */
  say(message: string, tone: 'refusal' | 'notice'): void;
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
    this.abandon(await deny(this.session, { text, isHidden }, judgement));
    return false;
  }

  private async holdForReview(command: string, rule: Stored<'commandRules'>): Promise<boolean> {
    const { session } = this;
    this.queue = '';
    this.waiting = new AbortController();
    const applicant = { say: (message: string) => session.say(message, 'notice'), withdrawn: this.waiting.signal };
    const refusal = await holdForReview(session, command, rule, applicant).finally(() => (this.waiting = undefined));
    if (refusal !== undefined) this.abandon(refusal);
    return refusal === undefined;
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
