import type { IBuffer, IBufferCell, Terminal } from '@xterm/headless';

const UPRIGHT_BORDER = /[│┃║├┤┼┬┴]/;
const LEVEL_BORDER = /^[─━═┬┴┼]{2}/;

/** fish and zsh-autosuggestions offer the rest of a line in grey. */
function isGrey(cell: IBufferCell): boolean {
  const colour = cell.getFgColor();
  if (cell.isDim()) return true;
  if (cell.isFgPalette()) return colour === 8 || (colour >= 238 && colour <= 245);
  return cell.isFgRGB() && colour % 0x010101 === 0 && colour >= 0x444444 && colour <= 0x999999;
}

/** The part of the screen that holds the cursor: all of it, unless tmux has split it. Rows count from the top. */
export class Pane {
  private readonly buffer: IBuffer;
  private readonly left: number = 0;
  private readonly right: number;
  readonly isSecondScreen: boolean;
  readonly cursorRow: number;
  readonly cursorColumn: number;

  constructor(terminal: Terminal) {
    this.buffer = terminal.buffer.active;
    const { cursorX, cursorY, baseY, type } = this.buffer;
    this.cursorRow = baseY + cursorY;
    this.right = terminal.cols;
    this.isSecondScreen = type === 'alternate';
    if (this.isSecondScreen && UPRIGHT_BORDER.test(this.text(this.cursorRow))) {
      for (let column = 0; column < this.right; column += 1) {
        if (!this.isBorder(column)) continue;
        if (column < cursorX) this.left = column + 1;
        else this.right = column;
      }
    }
    this.cursorColumn = cursorX - this.left;
  }

  get width(): number {
    return this.right - this.left;
  }

  get beforeCursor(): string {
    return this.slice(this.cursorRow, this.left, this.left + this.cursorColumn, false);
  }

  get afterCursor(): string {
    return this.slice(this.cursorRow, this.left + this.cursorColumn, this.right, true).trimEnd();
  }

  /** A shell has nothing under its prompt. */
  get hasTextBelow(): boolean {
    return this.hasTextAboveFoot(0);
  }

  get topRow(): number {
    let row = this.cursorRow;
    while (this.has(row - 1)) row -= 1;
    return row;
  }

  /** Between the cursor and that many last rows of the screen. */
  hasTextAboveFoot(rows: number): boolean {
    for (let row = this.cursorRow + 1; row < this.buffer.length - rows && this.has(row); row += 1) {
      if (this.text(row).trim() && !this.isStatusRow(row)) return true;
    }
    return false;
  }

  /** The second screen's last row may be tmux's, unless it names vim's mode. */
  isStatusRow(row: number): boolean {
    return this.isSecondScreen && row === this.buffer.length - 1 && !this.text(row).startsWith('-- ');
  }

  /** Counted outwards from the cursor, the first row that it lacks ends the pane. */
  has(row: number): boolean {
    return row >= 0 && row < this.buffer.length && !(this.isSecondScreen && LEVEL_BORDER.test(this.text(row)));
  }

  text(row: number): string {
    return this.slice(row, this.left, this.right, true);
  }

  /** Without what is only suggested, after the cursor. */
  enteredText(row: number): string {
    if (row < this.cursorRow) return this.text(row);
    const line = this.buffer.getLine(row);
    const reused = this.buffer.getNullCell();
    let text = '';
    for (let column = this.left; column < this.right; column += 1) {
      const cell = line?.getCell(column, reused);
      if (!cell || cell.getWidth() === 0) continue;
      const isAhead = row > this.cursorRow || column >= this.left + this.cursorColumn;
      text += isAhead && isGrey(cell) ? ' ' : cell.getChars() || ' ';
    }
    return text.trimEnd();
  }

  isWrapped(row: number): boolean {
    return this.left === 0 && this.buffer.getLine(row)?.isWrapped === true;
  }

  /** Whether text reaches the edge, or leaves only the column that a space or half a Chinese character would take. */
  isFull(row: number): boolean {
    return this.isFilled(row, this.right - 1) || this.isFilled(row, this.right - 2);
  }

  /** Line editors and tmux draw the rest of a long line as a row of its own, so a full row above counts as well. */
  continues(row: number): boolean {
    return this.has(row) && this.has(row - 1) && (this.isWrapped(row) || this.isFull(row - 1));
  }

  /** The spaces that end a row which the next one continues. */
  gapAfter(row: number): string {
    let gap = 0;
    while (gap < this.width && !this.isFilled(row, this.right - gap - 1)) gap += 1;
    const isNextWide =
      this.buffer
        .getLine(row + 1)
        ?.getCell(this.left)
        ?.getWidth() === 2;
    return ' '.repeat(isNextWide && gap === 1 ? 0 : gap);
  }

  /** The second half of a wide character has no text of its own. */
  private isFilled(row: number, column: number): boolean {
    const cell = this.buffer.getLine(row)?.getCell(column);
    return cell !== undefined && (cell.getWidth() === 0 || cell.getChars().trim() !== '');
  }

  private slice(row: number, from: number, to: number, isTrimmed: boolean): string {
    if (row < 0 || row >= this.buffer.length) return '';
    return this.buffer.getLine(row)?.translateToString(isTrimmed, Math.max(from, 0), to) ?? '';
  }

  /** A prompt may hold the same character, but not in three rows running. */
  private isBorder(column: number): boolean {
    const isAt = (offset: number): boolean =>
      UPRIGHT_BORDER.test(this.slice(this.cursorRow + offset, column, column + 1, true));
    return isAt(0) && ((isAt(-1) && (isAt(-2) || isAt(1))) || (isAt(1) && isAt(2)));
  }
}
