import type { Reader } from './entry';
import type { Pane } from './pane';
import { asksQuestion, type Prompts } from './prompts';
import { rowsUpFrom, squeezed, withoutRightPrompt } from './shownLine';

const MOST_ROWS = 10;
const MOST_LINES = 2000;
const MOST_CHARACTERS = 128 * 1024;

/**
 * The lines that were passed on while no shell was seen to read them. Each may be a password, a program's input, or a
 * command that the shell runs later, so it is logged only once the host shows it to be a command.
 */
export class TypedAhead {
  private lines: string[] = [];
  private characters = 0;
  private reader: Reader = 'unknown';
  /** How often the prompt has come since, and whether anything else may have asked for one of the lines. */
  private promptsSeen = 0;
  private wasAsked = false;

  constructor(
    private readonly prompts: Prompts,
    /** Gets a line that turned out to be a command, or undefined if the host did not show which line it was. */
    private readonly onSighting: (text: string | undefined) => void,
  ) {}

  get count(): number {
    return this.lines.length;
  }

  /** Text for a program such as `cat` runs only if that has failed. */
  add(line: string, reader: Reader): void {
    if (this.lines.length === 0) this.clear();
    if (this.lines.length === 0 && !line.trim()) return;
    this.characters += line.length;
    if (this.lines.length < MOST_LINES && this.characters < MOST_CHARACTERS) this.lines.push(line);
    this.reader = reader;
  }

  clear(): void {
    this.lines = [];
    this.characters = 0;
    this.promptsSeen = 0;
    this.wasAsked = false;
  }

  /** A shell is reading a new line, so it is through with these. */
  close(): void {
    const hasRun = this.reader === 'hidden' || (this.reader === 'unknown' && this.promptsSeen > 0);
    if (hasRun && this.lines.some((line) => line.trim())) this.onSighting(undefined);
    this.clear();
  }

  /** A line editor shows each line again as it takes it. */
  noteRow(pane: Pane, row: number, wasEdited: boolean): void {
    if (this.reader === 'text' && !wasEdited) return;
    const rows = rowsUpFrom(pane, row).slice(0, MOST_ROWS);
    for (let count = 1; count <= rows.length; count += 1) {
      const texts = rows
        .slice(0, count)
        .map((each) => withoutRightPrompt(pane.text(each).trimEnd(), this.prompts.rightPrompt));
      if (this.sight(texts.reverse().join(''), wasEdited)) return;
    }
    const text = pane.text(row);
    if (!wasEdited && !pane.isSecondScreen) this.promptsSeen += this.promptsAtStartOf(text);
    this.wasAsked ||= asksQuestion(text) || /^[^:]*[^\d:][:：] /.test(text);
  }

  noteDrawn(pane: Pane, isEditing: boolean): void {
    if (!pane.isSecondScreen) return this.countPrompts(pane);
    // tmux draws a pane without ending its rows, so they are read once the prompt is back.
    if (!this.prompts.startOf(pane.beforeCursor)) return;
    for (let row = pane.topRow; row < pane.cursorRow && this.count > 0; row += 1) this.noteRow(pane, row, isEditing);
  }

  /** dash does not show a line again. It prints one prompt for each that it takes, and then one more. */
  private countPrompts(pane: Pane): void {
    const [prompt = ''] = this.prompts.all;
    const text = pane.beforeCursor;
    if (this.reader !== 'unknown' || this.wasAsked || !text.endsWith(prompt)) return;
    if (this.promptsSeen + this.promptsAtStartOf(text) !== this.lines.length + 1) return;
    const { lines } = this;
    this.clear();
    for (const line of lines) this.onSighting(line);
  }

  private promptsAtStartOf(text: string): number {
    const [prompt] = this.prompts.all;
    let count = 0;
    while (prompt && text.startsWith(prompt, count * prompt.length)) count += 1;
    return count;
  }

  private sight(shown: string, wasEdited: boolean): boolean {
    const known = this.prompts.startOf(shown);
    if (!known && !wasEdited) return false;
    const whole = squeezed(shown);
    for (const [index, line] of this.lines.entries()) {
      // Only what stands before a Tab is sure to come back as it was typed.
      const [head = '', completed] = line.trim().split('\t');
      if (!head) continue;
      if (completed === undefined ? !whole.endsWith(squeezed(head)) : !shown.includes(head)) continue;
      const isAfterKnown = known !== undefined && squeezed(shown.slice(known.length)).startsWith(squeezed(head));
      const prompt = isAfterKnown ? known : shown.slice(0, Math.max(0, shown.lastIndexOf(head.slice(0, 20))));
      if (!isAfterKnown && !(wasEdited && this.prompts.resembles(prompt))) continue;
      this.lines = this.lines.slice(index + 1);
      this.promptsSeen = 0;
      this.onSighting(completed === undefined ? line : shown.slice(prompt.length));
      return true;
    }
    return false;
  }
}
