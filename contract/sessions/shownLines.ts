import { LARGEST_TERMINAL } from './terminal';

/** A place in a recording from which it can be read without knowing what came before. */
export interface Place {
  /** Whatever the caller knows an event by, such as its offset in the file. */
  event: number;
  /** How many characters of that event come before. */
  skip: number;
  /** The terminal's width. */
  columns: number;
}

export interface ShownLine {
  text: string;
  /** When its parts appeared: each from that character on. */
  times: [start: number, seconds: number][];
  /** An earlier state of the next line without this mark: a progress bar, or a command before it was corrected. */
  isOverwritten: boolean;
  /** It lies between the first and the last line of a private key. */
  isKey: boolean;
}

/** A longer line is cut. Its parts overlap, so that a text of up to `OVERLAP` characters is whole in one of them. */
const LONGEST_LINE = 8192;
export const OVERLAP = 512;

/** A line that is redrawn without end is cut after this many characters. */
const MOST_DRAWING = 65_536;
const LONGEST_ESCAPE = 4096;
const LONGEST_KEY = 200;

/** Text, a colour or cursor move, a title or the like, a short escape, or one control. */
const TOKEN =
  /([^\0-\x1f\x7f-\x9f]{1,256})|\x1b\[([0-?]*)[ -/]*([@-~])|\x1b[\]P_^X][^\x07\x1b]*(?:\x07|\x1b\\)?|\x1b[ -/]*[0-~]|\r*\n|\r+|[^]/y;
const UNFINISHED = /\x1b(?:\[[0-?]*[ -/]*|[\]P_^X][^\x07\x1b]*\x1b?|[ -/]*)$/y;
const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6]/g;
const KEY_START = /-----BEGIN [A-Z ]*PRIVATE KEY/;
const KEY_LINE = /^\s*(?:>\s)?(?:[\w+/=]*|[\w-]+: .*)$/;

/** Takes the second column of a wide character, so that a character's index is its column. */
const FILLER = '\0';
const withoutFillers = (cells: string): string => cells.replaceAll(FILLER, '');

/** What a search compares. Case does not count, nor how many spaces stand between two words. */
export const searchable = (text: string): string =>
  text
    .replaceAll('İ', 'i')
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replace(/\s{2,}|[^\S ]/g, ' ');

/**
 * Turns what a host sent into the lines that a person saw. It follows the cursor within one line, which is what shells
 * and progress bars need, and takes a move to another row as the start of a new line.
 */
export class LineReader {
  /** Where the line that is not yet complete starts. */
  start: Place;

  private readonly lines: ShownLine[] = [];
  private columns: number;
  private cells = '';
  private cursor = 0;
  private times: ShownLine['times'] = [];
  private seconds = 0;
  private row = 0;
  private drawn = 0;
  private keyLinesLeft = 0;
  private hasNewText = false;
  /** After the last column is filled, the cursor stays on that row. */
  private hasJustPrinted = false;
  /** A line that fills its last row has ended here, unless the cursor comes back up: that is how fish wraps one. */
  private endUnlessUp?: Place;
  private overlap?: { place: Place; column: number };
  private unfinished?: { text: string; place: Place };

  constructor(start: Place) {
    this.start = start;
    this.columns = start.columns;
  }

  /** A reader that started at `start` now would not know that it is inside a private key. */
  get isInKey(): boolean {
    return this.keyLinesLeft > 0;
  }

  resize(columns: number): void {
    if (columns >= 1) this.columns = Math.min(Math.floor(columns), LARGEST_TERMINAL.columns);
  }

  write(event: number, seconds: number, data: string): void {
    const carried = this.unfinished;
    const text = (carried?.text ?? '') + data;
    const shift = text.length - data.length;
    const placeAt = (index: number): Place =>
      carried && index < shift ? carried.place : { event, skip: index - shift, columns: this.columns };
    this.unfinished = undefined;
    this.seconds = seconds;
    for (let index = event === this.start.event ? this.start.skip : 0; index < text.length;) {
      UNFINISHED.lastIndex = TOKEN.lastIndex = index;
      if (text[index] === '\x1b' && text.length - index < LONGEST_ESCAPE && UNFINISHED.test(text)) {
        this.unfinished = { text: text.slice(index), place: placeAt(index) };
        return;
      }
      const [token = text, printed, parameters = '', command] = TOKEN.exec(text) ?? [];
      const next = index + token.length;
      if (this.endUnlessUp) this.settleEnd(this.endUnlessUp, command === 'A');
      if (printed) this.print(printed);
      else if (command) {
        // A move to another row belongs to the new line, which it places.
        if (!this.steer(command, parameters)) {
          this.endLine(placeAt(index));
          this.steer(command, parameters);
        }
      } else if (!this.control(token)) {
        if (this.cells && this.cells.length % this.columns === 0) this.endUnlessUp = placeAt(next);
        else this.endLine(placeAt(next));
      }
      this.drawn += token.length;
      if (this.cells.length >= LONGEST_LINE - 2 * OVERLAP || this.drawn > MOST_DRAWING) this.cut(placeAt(next));
      index = next;
    }
  }

  /** The lines that have been completed since the last call. With `isEnd`, the incomplete one too. */
  take(isEnd = false): ShownLine[] {
    if (isEnd) this.endLine(this.start);
    return this.lines.splice(0, this.lines.findLastIndex((line) => isEnd || !line.isOverwritten) + 1);
  }

  private get rowStart(): number {
    const column = Math.max(0, this.cursor - Number(this.hasJustPrinted));
    return column - (column % this.columns);
  }

  private moveTo(cursor: number): void {
    this.cursor = Math.max(0, Math.min(cursor, this.cells.length + this.columns));
    this.hasJustPrinted = false;
  }

  private print(text: string): void {
    const cells = text.replace(WIDE, `$&${FILLER}`);
    const { cursor } = this;
    const isRepeated = cursor < this.cells.length && this.cells.startsWith(cells, cursor);
    if (!isRepeated) {
      this.replace(cursor, cursor + cells.length, cells);
      while ((this.times.at(-1)?.[0] ?? -1) >= cursor) this.times.pop();
      if (this.times.at(-1)?.[1] !== this.seconds) this.times.push([cursor, this.seconds]);
      this.hasNewText ||= text.trim() !== '';
    }
    this.cursor += cells.length;
    this.hasJustPrinted = true;
  }

  private replace(start: number, end: number, cells: string): void {
    if (start >= this.cells.length) {
      if (cells) this.cells = this.cells.padEnd(start) + cells;
      return;
    }
    if (this.hasNewText && this.cells.slice(start, end).trim()) this.keep(true);
    this.cells = this.cells.slice(0, start) + cells + this.cells.slice(end);
  }

  /** False where it leaves the line. */
  private control(token: string): boolean {
    if (token === '\b') this.moveTo(this.cursor - 1);
    else if (token === '\t') this.moveTo(this.cursor + 8 - (this.cursor % 8));
    else if (token.endsWith('\r')) this.moveTo(this.rowStart);
    // The way down within a line that wraps.
    else if (token.endsWith('\n') && this.rowStart + this.columns < this.cells.length)
      this.moveTo(this.rowStart + this.columns);
    else return !token.endsWith('\n') && !['\v', '\f', '\x1bD', '\x1bE', '\x1bM', '\x1bc', '\x1b8'].includes(token);
    return true;
  }

  /** False where it leaves the line. */
  private steer(command: string, parameters: string): boolean {
    if (command === 'm') return true;
    const { cursor, columns, rowStart, cells } = this;
    const [first = 0, second = 0] = parameters.split(';').map((part) => Math.min(Number(part) || 0, columns));
    const count = first || 1;
    if (command === 'C') this.moveTo(cursor + count);
    else if (command === 'D') this.moveTo(cursor - count);
    else if (command === 'G') this.moveTo(rowStart + count - 1);
    else if (command === 'P') this.replace(cursor, cursor + count, '');
    else if (command === '@') this.replace(cursor, cursor, ' '.repeat(count));
    else if (command === 'X') this.replace(cursor, cursor + count, ' '.repeat(count));
    else if (command === 'b') this.print(cells.charAt(cursor - 1).repeat(count));
    else if (command === 'K' && first === 1) this.replace(rowStart, cursor, ' '.repeat(cursor - rowStart));
    else if (command === 'K' || (command === 'J' && !first)) this.replace(first ? rowStart : cursor, Infinity, '');
    else if (command === 'A' && rowStart >= count * columns) this.moveTo(cursor - count * columns);
    else if (command === 'B' && rowStart + count * columns < cells.length) this.moveTo(cursor + count * columns);
    else if (command === 'H' || command === 'f') {
      if (cells && this.row !== count) return false;
      this.row = count;
      this.moveTo((second || 1) - 1);
    } else return !cells || !('ABEFJdu'.includes(command) || /^\?(?:1049|1047|47)$/.test(parameters));
    return true;
  }

  private keep(isOverwritten: boolean): void {
    const { cells } = this;
    const isWide = cells.includes(FILLER);
    const text = (isWide ? withoutFillers(cells) : cells).trimEnd();
    const times = this.times.map(([start, seconds]): [number, number] => [
      isWide && start > 0 ? withoutFillers(cells.slice(0, start)).length : start,
      seconds,
    ]);
    if (times.length === 0) times.push([0, this.seconds]);
    this.lines.push({ text, times, isOverwritten, isKey: this.isInKey && KEY_LINE.test(text) });
    this.hasNewText = false;
    this.drawn += cells.length;
  }

  private endLine(next: Place): void {
    this.keep(false);
    const line = this.lines.at(-1);
    this.keyLinesLeft = line?.isKey ? this.keyLinesLeft - 1 : KEY_START.test(this.cells) ? LONGEST_KEY : 0;
    this.start = next;
    this.cells = '';
    this.times = [];
    this.cursor = this.row = this.drawn = 0;
    this.overlap = this.endUnlessUp = undefined;
  }

  private settleEnd(next: Place, goesOn: boolean): void {
    this.endUnlessUp = undefined;
    if (goesOn) this.moveTo(this.cells.length);
    else this.endLine(next);
  }

  private cut(place: Place): void {
    if (this.drawn > MOST_DRAWING) return this.endLine(place);
    const { cells } = this;
    this.overlap ??= { place, column: cells.length };
    const { column } = this.overlap;
    if (cells.length < column + 2 * OVERLAP) return;
    this.endLine(this.overlap.place);
    this.print(withoutFillers(cells.slice(column)));
  }
}
