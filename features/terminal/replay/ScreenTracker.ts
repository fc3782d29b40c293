/** Where drawing can begin on a blank terminal, and still end in the screen that the user saw. */
export interface Start {
  /** The number of a part of the recording. */
  part: number;
  columns: number;
  rows: number;
  /** Sets the modes and colours that were in force there. */
  prelude: string;
}

/** Whatever moves the cursor up or to a row, or sets a mode. All other output only ever goes downwards. */
const STEERING = /\x1b(?:\[([?!]?)([\d;]*)([AFHTdfhlprsu])|([78Mc])|(\()[0B])/g;
const CLEARING = /\x1b\[H\x1b\[2?J|\x1b\[2J\x1b\[H|\x1bc/;
const COLOUR = /\x1b\[[\d;:]*m/g;
const UNFINISHED = /\x1b(?:\[[\d;:?!]{0,40}|\()?$/;
const SECOND_SCREEN = ['47', '1047', '1049'];
const MOST_COLOURS = 64;

interface Pen {
  colours: readonly string[];
  characterSet: string;
}

const PLAIN: Pen = { colours: [], characterSet: '' };

/** What the main screen and the second one each have of their own. */
interface Screen {
  /** The sequence that confines scrolling to some rows, if one does. */
  region: string;
  saved?: { pen: Pen; sufficient: Start };
}

const newScreen = (): Screen => ({ region: '' });

/**
 * Follows a recording without drawing it, to learn how much of the past each screen still shows. A screen owes
 * nothing to what came before it was last cleared, or before the lines that have since scrolled it away.
 */
export class ScreenTracker {
  private readonly modes = new Map<string, string>();
  private pen = PLAIN;
  private screen = newScreen();
  private secondScreen = newScreen();
  private unfinished = '';
  private parts = 0;
  /** The latest start from which this part has the same effect as it had live. */
  private here: Start;
  /** The latest start that gives every screen of this part so far. */
  private ofPart: Start;
  /** The latest start that gives the present screen. */
  private sufficient: Start;
  /** The main screen, while a full-screen program covers it. It comes back when that ends. */
  private beneath: { screen: Screen; sufficient: Start } | undefined;
  private scrolling: { since: Start; lines: number } | undefined;

  constructor(
    private columns: number,
    private rows: number,
  ) {
    this.here = { part: 0, columns, rows, prelude: '' };
    this.ofPart = this.here;
    this.sufficient = this.here;
  }

  /** Ends a part, and gives the start that suffices for every moment of it. */
  endPart(): Start {
    const start = this.ofPart;
    const prelude = [
      this.beneath ? '\x1b[?1049h' : '',
      this.screen.region,
      ...this.modes.values(),
      ...this.pen.colours,
      this.pen.characterSet,
      this.unfinished,
    ].join('');
    this.parts += 1;
    this.here = { part: this.parts, columns: this.columns, rows: this.rows, prelude };
    this.ofPart = this.sufficient;
    return start;
  }

  resize(columns: number, rows: number): void {
    this.columns = columns;
    this.rows = rows;
    this.screen.region = '';
    if (this.beneath) this.beneath.screen.region = '';
    this.scrolling = undefined;
  }

  write(output: string): void {
    const whole = this.unfinished + output;
    this.unfinished = UNFINISHED.exec(whole.slice(-50))?.[0] ?? '';
    const text = whole.slice(0, whole.length - this.unfinished.length);
    let end = 0;
    for (const match of text.matchAll(STEERING)) {
      this.scroll(text.slice(end, match.index));
      this.steer(match);
      if (text.slice(Math.max(0, match.index - 4), match.index + 7).match(CLEARING)) this.sufficient = this.here;
      end = match.index + match[0].length;
    }
    this.scroll(text.slice(end));
  }

  private scroll(text: string): void {
    this.noteColours(text);
    // Within a region, the rows outside it stay.
    if (this.screen.region) return;
    // Until a line begins, the cursor's column is not known.
    const from = this.scrolling ? 0 : text.indexOf('\r\n');
    if (from < 0) return;
    const scrolling = (this.scrolling ??= { since: this.here, lines: 0 });
    const wraps = !this.modes.get('?7')?.endsWith('l');
    for (const line of text
      .slice(from)
      .split('\n', 4 * this.rows)
      .slice(0, -1))
      scrolling.lines += !wraps || /[\x00-\x1f]./.test(line) ? 1 : Math.max(1, Math.floor(line.length / this.columns));
    // The cursor may have been at the top, and a window that grows shows lines that had scrolled off.
    if (scrolling.lines < 3 * this.rows) return;
    if (scrolling.since.part > this.sufficient.part) this.sufficient = scrolling.since;
    this.scrolling = undefined;
  }

  private steer([sequence, mark, numbers = '', final, single, characterSet]: RegExpExecArray): void {
    if (characterSet) {
      this.pen = { ...this.pen, characterSet: sequence };
    } else if (final === 'h' || final === 'l') {
      for (const mode of numbers.split(';')) this.setMode(mark ?? '', mode, final);
    } else if (single === '7' || final === 's') {
      this.saveCursor();
    } else if (single === '8' || final === 'u') {
      this.restoreCursor();
    } else if (single === 'c' || mark === '!') {
      this.modes.clear();
      this.pen = PLAIN;
      this.screen.region = '';
      this.screen.saved = undefined;
      if (single) this.secondScreen = newScreen();
      if (single) this.beneath = undefined;
    } else if (final === 'r') {
      this.screen.region = ['', `1;${this.rows}`].includes(numbers) ? '' : sequence;
    }
    if (!characterSet && final !== 'h' && final !== 'l') this.scrolling = undefined;
  }

  private setMode(mark: string, mode: string, state: 'h' | 'l'): void {
    if (mark !== '?' || !SECOND_SCREEN.includes(mode)) {
      this.modes.set(`${mark}${mode}`, `\x1b[${mark}${mode}${state}`);
      return;
    }
    this.scrolling = undefined;
    if (state === 'h' && mode === '1049') this.saveCursor();
    if (state === 'h' && !this.beneath) {
      this.beneath = { screen: this.screen, sufficient: this.sufficient };
      this.screen = this.secondScreen;
      this.screen.region = '';
    } else if (state === 'l' && this.beneath) {
      this.screen = this.beneath.screen;
      this.dependOn(this.beneath.sufficient);
      this.beneath = undefined;
    }
    if (state === 'l' && mode === '1049') this.restoreCursor();
  }

  private saveCursor(): void {
    this.screen.saved = { pen: this.pen, sufficient: this.sufficient };
  }

  private restoreCursor(): void {
    const { saved } = this.screen;
    this.pen = saved?.pen ?? PLAIN;
    if (saved) this.dependOn(saved.sufficient);
  }

  private dependOn(start: Start): void {
    if (start.part < this.sufficient.part) this.sufficient = start;
    if (start.part < this.here.part) this.here = start;
    if (start.part < this.ofPart.part) this.ofPart = start;
  }

  private noteColours(text: string): void {
    const reset = Math.max(text.lastIndexOf('\x1b[0m'), text.lastIndexOf('\x1b[m'));
    const since = text.slice(Math.max(0, reset)).match(COLOUR);
    if (since)
      this.pen = { ...this.pen, colours: [...(reset < 0 ? this.pen.colours : []), ...since].slice(-MOST_COLOURS) };
  }
}
