import { setTimeout as sleep } from 'node:timers/promises';
import { withoutEscapes } from '@contract/sessions/terminalText';
import type { Screen } from './screen';

const ESCAPE = '\x1b';
const INTERRUPT = '\x03';
const KILL_LINE = '\x15';
/** Runs the line as Enter does, and fetches the next one from the history. */
const RUN_AND_FETCH = '\x0f';
const PASTE_START = `${ESCAPE}[200~`;
const PASTE_END = `${ESCAPE}[201~`;

/** What follows Escape in a cursor key or the like, whole and in part. */
const SEQUENCE = /^(?:\[[0-?]*[ -/]*[@-~]|O[A-Z])$/;
const SEQUENCE_SO_FAR = /^(?:\[[0-?]{0,32}[ -/]?|O)$/;
const SHELL_PROMPT = /^.{0,200}?[\w~\]/)][$#%>] |^[$#%>] |^\((?:failed )?(?:reverse-)?i-search\)`.*?': /;
/** Stricter, since most lines of a full-screen program are no commands. */
const PROMPT_IN_TMUX = /^(?:\S+ ){0,2}\S*[\w~\]/)][$#] /;
const SECRET_PROMPT = /(pass(word|phrase)|密码|口令|\bpin\b|\bcode\b|token).*[:：]\s*$/i;

/** How long a host gets to show a key, beyond its latency. What it has not shown by then is hidden input. */
const PATIENCE = { typed: 300, edited: 1000 };
const QUIET = 50;
const LONGEST_ECHO = 64 * 1024;

/** What Enter is about to run. */
export interface Entry {
  /** What the rules have to judge. Its outer spaces count where a backslash joins it to another line. */
  text: string;
  /** The host did not show it, so it may be a secret and is never stored. */
  isHidden: boolean;
}

interface Draft {
  typed: string;
  /** Keys such as Tab and the arrows have changed the line in ways that only the screen shows. */
  isEdited: boolean;
  /** The cursor's line when the first key was pressed. */
  prompt: string;
  /** What the host has sent since then. */
  echo: string;
}

const squeezed = (text: string): string => text.replace(/\s+/g, '');

/** Follows the keys and the screen, to tell which command a press of Enter would run. */
export class CommandLine {
  private draft: Draft | undefined;
  private isPasting = false;
  /** A key's sequence can be split over two frames. */
  private sequence = '';
  private lastKey = 0;
  private lastOutput = 0;

  constructor(
    private readonly screen: Screen,
    private readonly latency: number,
  ) {}

  get length(): number {
    return this.draft?.typed.length ?? 0;
  }

  noteOutput(data: string): void {
    this.lastOutput = performance.now();
    if (this.draft && this.draft.echo.length < LONGEST_ECHO) this.draft.echo += data;
  }

  /** Takes the keys up to the first one that would run the line, and returns how many those are. */
  type(keys: string): number {
    let index = 0;
    while (index < keys.length) {
      const key = keys.charAt(index);
      if (['\r', '\n', RUN_AND_FETCH].includes(key) && !this.isPasting) break;
      this.gather(key);
      index += 1;
    }
    if (index < keys.length) this.endSequence();
    if (index > 0) this.lastKey = performance.now();
    return index;
  }

  /** Starts a new line, after `key` has run or abandoned this one. */
  clear(key: string): void {
    this.isPasting = false;
    this.draft = key === RUN_AND_FETCH ? { typed: '', isEdited: true, prompt: '', echo: '' } : undefined;
  }

  /** Waits for the host to show the line. Undefined when there is no command: an empty line, a password, an editor. */
  async read(): Promise<Entry | undefined> {
    const { draft, screen } = this;
    if (!draft || (!draft.isEdited && !draft.typed.trim())) return undefined;
    await screen.drawn();
    if (screen.isFullScreenProgram && !PROMPT_IN_TMUX.test(screen.lines().at(-1) ?? '')) return undefined;
    await this.awaitEcho(draft);
    const { typed, isEdited, prompt } = draft;
    if (!isEdited && this.isEchoed(draft)) return { text: typed, isHidden: false };
    const shown = this.shownCommand(draft);
    // A pasted script may reach below the cursor, where the screen is not read.
    const pasted = typed.includes('\n') ? typed.split('\n').filter((line) => !shown.includes(line.trim())) : [];
    if (shown) return { text: [shown, ...pasted].join('\n'), isHidden: false };
    return SECRET_PROMPT.test(prompt) || !typed.trim() ? undefined : { text: typed, isHidden: true };
  }

  private gather(character: string): void {
    const rest = this.sequence.slice(1) + character;
    const isWhole = SEQUENCE.test(rest);
    if (this.sequence && (isWhole || SEQUENCE_SO_FAR.test(rest))) {
      this.sequence += character;
      if (isWhole) this.endSequence();
      return;
    }
    this.endSequence();
    if (character === ESCAPE) this.sequence = character;
    else this.press(character);
  }

  private endSequence(): void {
    if (this.sequence) this.press(this.sequence);
    this.sequence = '';
  }

  private press(key: string): void {
    if (key === INTERRUPT) return this.clear(key);
    const draft = (this.draft ??= { typed: '', isEdited: false, prompt: this.screen.lines().at(-1) ?? '', echo: '' });
    if (key === PASTE_START || key === PASTE_END) this.isPasting = key === PASTE_START && this.screen.takesPastes;
    else if (this.isPasting && /[\r\n\t]/.test(key)) draft.typed += key.replace('\r', '\n');
    else if (key === '\x7f' || key === '\b') draft.typed = draft.typed.replace(/[^]$/u, '');
    else if (key === KILL_LINE) draft.typed = '';
    else if (key < ' ') draft.isEdited = true;
    else draft.typed += key;
  }

  /** Time is up only when it is so twice in a row: after a stall of this process, the echo may be waiting unread. */
  private async awaitEcho(draft: Draft): Promise<void> {
    for (let settled = 0; settled < 2 && (draft.isEdited || !this.isEchoed(draft));) {
      await sleep(10);
      await this.screen.drawn();
      settled = this.hasSettled(draft) ? settled + 1 : 0;
    }
  }

  private hasSettled(draft: Draft): boolean {
    const now = performance.now();
    const waited = now - this.lastKey - this.latency;
    if (!draft.isEdited) return waited > PATIENCE.typed;
    return (
      waited > PATIENCE.edited || (this.lastOutput > this.lastKey && Math.min(waited, now - this.lastOutput) > QUIET)
    );
  }

  private isEchoed({ typed, echo }: Draft): boolean {
    if (echo === '') return false;
    const wanted = squeezed(typed);
    return (
      squeezed(withoutEscapes(echo)).includes(wanted) || squeezed(this.screen.lines().at(-1) ?? '').endsWith(wanted)
    );
  }

  /** What stands after the prompt, unless that is only the stars of a hidden entry. */
  private shownCommand({ prompt, isEdited }: Draft): string {
    const lines = this.screen.lines();
    const last = lines.at(-1) ?? '';
    const start = prompt.trim() ? lines.findLastIndex((line) => line.startsWith(prompt)) : -1;
    const guessed = SHELL_PROMPT.exec(last)?.[0];
    let command = isEdited ? last : '';
    if (start >= 0 && (start === lines.length - 1 || (isEdited && !guessed)))
      command = lines.slice(start).join('\n').slice(prompt.length);
    else if (guessed) command = last.slice(guessed.length);
    return /^[\s*•]*$/.test(command) ? '' : command.trimEnd();
  }
}
