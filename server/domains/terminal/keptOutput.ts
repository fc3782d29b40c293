/** How much of what the browser has drawn is kept, to fill the screen again after a reload. */
const HISTORY = 256 * 1024;

/** The second screen, the cursor's keys and visibility, the mouse and bracketed paste. */
const MODE = /\x1b\[\?([\d;]{1,30})([hl])/g;
const LASTING = ['1', '25', '47', '1000', '1002', '1003', '1004', '1006', '1047', '1049', '2004'];

/** The end of a terminal's output. A position counts the characters since the session began. */
export class KeptOutput {
  private text = '';
  private start = 0;
  private drawn = 0;
  /** As the output that has been dropped left them. */
  private readonly modes = new Map<string, string>();

  get undrawn(): number {
    return this.start + this.text.length - this.drawn;
  }

  add(output: string): void {
    this.text += output;
  }

  noteDrawn(length: number): void {
    this.drawn += Math.min(Math.max(0, Math.floor(length)), this.undrawn);
    if (this.drawn - this.start > 1.5 * HISTORY) this.dropOldest();
  }

  /**
   * What a browser lacks that has everything before `received`. `old` was drawn once already, by the page before a
   * reload, and `fresh` begins at `position`.
   */
  since(received: number): { old: string; position: number; fresh: string } {
    const modes = received < this.start ? [...this.modes].map(([mode, state]) => `\x1b[?${mode}${state}`) : [];
    this.noteDrawn(received - this.drawn);
    const from = Math.max(0, received - this.start);
    const to = this.drawn - this.start;
    return { old: modes.join('') + this.text.slice(from, to), position: this.drawn, fresh: this.text.slice(to) };
  }

  private dropOldest(): void {
    const least = this.drawn - this.start - HISTORY;
    // What is left begins with a line or an escape, and not in the middle of one.
    const length = least + Math.max(0, this.text.slice(least, least + 4096).search(/[\n\x1b]/));
    for (const [, modes = '', state = ''] of this.text.slice(0, length).matchAll(MODE))
      for (const mode of modes.split(';')) if (LASTING.includes(mode)) this.modes.set(mode, state);
    this.text = this.text.slice(length);
    this.start += length;
  }
}
