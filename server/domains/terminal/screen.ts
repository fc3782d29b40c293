import { Terminal } from '@xterm/headless';
import type { TerminalSize } from '@contract/sessions/terminal';

/** A copy of what the user sees, to read the command line from. */
export class Screen {
  private readonly terminal: Terminal;

  /** The characters that have been written and are not drawn yet. */
  backlog = 0;

  constructor({ columns, rows }: TerminalSize) {
    this.terminal = new Terminal({ cols: columns, rows, scrollback: 100, allowProposedApi: true, logLevel: 'off' });
  }

  /** Editors, pagers and tmux switch to a second screen. */
  get isFullScreenProgram(): boolean {
    return this.terminal.buffer.active.type === 'alternate';
  }

  /** Whether the program takes a pasted line break as text, not as Enter. */
  get takesPastes(): boolean {
    return this.terminal.modes.bracketedPasteMode;
  }

  write(data: string): void {
    this.backlog += data.length;
    this.terminal.write(data, () => (this.backlog -= data.length));
  }

  drawn(): Promise<void> {
    return new Promise((resolve) => (this.backlog === 0 ? resolve() : this.terminal.write('', resolve)));
  }

  resize({ columns, rows }: TerminalSize): void {
    this.terminal.resize(columns, rows);
  }

  /** The lines down to the cursor's, which comes last. Rows that a long line has wrapped over are joined. */
  lines(): string[] {
    const buffer = this.terminal.buffer.active;
    const lines: string[] = [];
    for (let row = 0; row < buffer.length; row += 1) {
      const text = buffer.getLine(row)?.translateToString(true) ?? '';
      if (row > 0 && this.continues(row)) lines.push(`${lines.pop()}${text}`);
      else if (row > buffer.baseY + buffer.cursorY) break;
      else lines.push(text);
    }
    return lines;
  }

  /** A line editor that redraws a row drops its mark of being wrapped, so a full row above counts as well. */
  private continues(row: number): boolean {
    const buffer = this.terminal.buffer.active;
    const lastAbove = buffer
      .getLine(row - 1)
      ?.getCell(this.terminal.cols - 1)
      ?.getChars();
    return buffer.getLine(row)?.isWrapped === true || (Boolean(lastAbove) && !this.isFullScreenProgram);
  }
}
