import { Terminal } from '@xterm/headless';
import type { TerminalSize } from '@contract/sessions/terminal';
import { Pane } from './pane';

const BRACKETED_PASTE = 2004;
/** Shell integration, as most terminals number it and as VS Code does. */
const MARKS = [133, 633];
/** Only a command that is taller than the screen is read from there. */
const SCROLLBACK = 40;

export interface ScreenListener {
  /** The cursor has left a row. Called at once, since the row may have scrolled away by the end of the output. */
  rowEnded(wasEdited: boolean): void;
  /** The shell has said that its prompt ends at the cursor. */
  promptMarked(): void;
  drawn(): void;
}

/** A copy of what the host has drawn, and of the modes that it has set. */
export class Screen {
  private readonly terminal: Terminal;
  private isAtMarkedPrompt = false;
  /** zsh leaves its line editor before it ends the row, and bash after. */
  private hasEditorLeftRow = false;
  private placeOfEditorStart = '';

  /** The characters that have been written and are not drawn yet. */
  backlog = 0;
  /** Counts how often a line editor has started on a line. tmux hides a stop and a start that follow quickly. */
  editorStarts = 0;
  lineFeeds = 0;
  bells = 0;

  constructor(
    { columns, rows }: TerminalSize,
    private readonly listener: ScreenListener,
  ) {
    const options = { cols: columns, rows, scrollback: SCROLLBACK, allowProposedApi: true, logLevel: 'off' } as const;
    this.terminal = new Terminal(options);
    const { parser } = this.terminal;
    parser.registerCsiHandler({ prefix: '?', final: 'h' }, (modes) => {
      if (!modes.includes(BRACKETED_PASTE)) return false;
      this.editorStarts += 1;
      this.placeOfEditorStart = this.place;
      return false;
    });
    parser.registerCsiHandler({ prefix: '?', final: 'l' }, (modes) => {
      if (modes.includes(BRACKETED_PASTE)) this.hasEditorLeftRow = this.terminal.buffer.active.cursorX > 0;
      return false;
    });
    for (const mark of MARKS) parser.registerOscHandler(mark, (data) => this.noteMark(data.charAt(0)));
    this.terminal.onBell(() => (this.bells += 1));
    this.terminal.onLineFeed(() => {
      this.lineFeeds += 1;
      listener.rowEnded(this.isEditing || this.hasEditorLeftRow);
      this.hasEditorLeftRow = false;
    });
  }

  /** Editors, pagers and tmux switch to a second screen. */
  get isSecondScreen(): boolean {
    return this.terminal.buffer.active.type === 'alternate';
  }

  /** Whether the program takes a pasted line break as text, not as Enter. */
  get takesPastes(): boolean {
    return this.terminal.modes.bracketedPasteMode;
  }

  /** Today's shells ask for bracketed paste while they read a line, and give it up while a command runs. */
  get isEditing(): boolean {
    return this.takesPastes || this.isAtMarkedPrompt;
  }

  /** bash starts its line editor and then draws the prompt. What stands there in between is the terminal's own echo. */
  get isBeforePrompt(): boolean {
    return this.takesPastes && this.terminal.buffer.active.cursorX > 0 && this.place === this.placeOfEditorStart;
  }

  /** Good until more is drawn. */
  pane(): Pane {
    return new Pane(this.terminal);
  }

  write(data: string): void {
    this.backlog += data.length;
    this.terminal.write(data, () => {
      this.backlog -= data.length;
      this.listener.drawn();
    });
  }

  drawn(): Promise<void> {
    return new Promise((resolve) => (this.backlog === 0 ? resolve() : this.terminal.write('', resolve)));
  }

  resize({ columns, rows }: TerminalSize): void {
    this.terminal.resize(columns, rows);
  }

  /** Some shells mark their prompt, and not the start of a command. */
  noteEnter(): void {
    this.isAtMarkedPrompt = false;
  }

  private get place(): string {
    const { cursorX, cursorY } = this.terminal.buffer.active;
    return `${this.lineFeeds} ${cursorY} ${cursorX}`;
  }

  private noteMark(kind: string): boolean {
    if (kind === 'C') this.isAtMarkedPrompt = false;
    if (kind === 'B') {
      this.isAtMarkedPrompt = true;
      this.editorStarts += 1;
      this.listener.promptMarked();
    }
    return true;
  }
}
