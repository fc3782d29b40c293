import type { Pace } from './pace';
import { type Program, programStartedBy } from './programs';

/** How long a text tool has to stay alive, before it is believed not to have failed. */
const STARTING = 700;
/** sudo takes up to three seconds to turn a password down, and then reads the next line as another. */
const CHECKING_PASSWORD = 4000;
/** Waiting for the echo of each line that the rules would stop makes a long paste crawl. */
const JUST_NOW = 20;

/** The command that was entered last, for as long as no shell has read another. */
export class Running {
  readonly program: Program;
  private textLines: number;
  /** When the host last did something that starts the wait afresh. Undefined until it has taken the Enter. */
  private since: number | undefined;
  private wasSure = false;
  private lastSeenReading = -Infinity;
  hadPassword = false;
  /** Its Enter came after Escape or Ctrl V, which in some line editors only breaks the line. */
  mayGoOn = false;
  /** A line of its input has been seen on the screen, with no prompt before it. */
  isConfirmed = false;
  /** What it prints gets in the way of the echo, so that is not waited for. */
  hidesEcho = false;

  constructor(
    readonly command: string,
    /** The screen's count when it was entered. Once that rises, the shell is back. */
    readonly editorStarts: number,
    private readonly pace: Pace,
  ) {
    this.program = programStartedBy(command);
    this.textLines = this.program.textLines;
  }

  get isStarting(): boolean {
    return this.since === undefined;
  }

  get takesText(): boolean {
    return this.textLines > 0;
  }

  /** The shell's own `read`, which may show a prompt, and in fish starts the line editor. */
  get isRead(): boolean {
    return this.takesText && this.program.textLines === 1;
  }

  get isSureToTakeText(): boolean {
    const wait = this.hadPassword ? CHECKING_PASSWORD : STARTING;
    this.wasSure ||= this.since !== undefined && this.pace.isOverdue(wait, this.since);
    return this.takesText && this.wasSure;
  }

  get wasJustSeenReading(): boolean {
    return performance.now() - this.lastSeenReading < JUST_NOW;
  }

  noteSeenReading(): void {
    this.lastSeenReading = performance.now();
  }

  noteAnswer(): void {
    this.since ??= performance.now();
  }

  /** The host has asked for a line and hidden it. */
  notePassword(): void {
    this.hadPassword = true;
    this.isConfirmed = false;
    this.wasSure = false;
    this.since = undefined;
  }

  noteLines(count: number): void {
    this.textLines -= count;
  }

  noteEndOfInput(): void {
    this.textLines = 0;
  }
}
