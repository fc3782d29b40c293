import type { Terminal } from '@xterm/xterm';
import { type Cast, countUpTo } from './cast';

/** xterm drops what is written far ahead of its drawing, and a new request is noticed only between two parts. */
const LARGEST_PART = 256 * 1024;

/** Brings a terminal to how it looked at any moment of a recording. Going back means drawing again from the start. */
export class Projector {
  private wanted = 0;
  private drawn = Infinity;
  private isBusy = false;

  constructor(
    private readonly terminal: Terminal,
    private readonly cast: Cast,
  ) {}

  async show(time: number): Promise<void> {
    this.wanted = countUpTo(this.cast, time);
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.drawn !== this.wanted) {
      if (this.drawn > this.wanted) this.rewind();
      const part = this.nextPart();
      if (part) await new Promise<void>((resolve) => this.terminal.write(part, resolve));
    }
    this.isBusy = false;
  }

  private rewind(): void {
    this.terminal.reset();
    this.terminal.resize(this.cast.header.width, this.cast.header.height);
    this.drawn = 0;
  }

  private nextPart(): string {
    let part = '';
    for (; this.drawn < this.wanted && part.length < LARGEST_PART; this.drawn += 1) {
      const [, kind, data = ''] = this.cast.events[this.drawn] ?? [];
      if (kind === 'o') part += data;
      if (kind !== 'r') continue;
      if (part) break;
      const [columns = 80, rows = 24] = data.split('x').map(Number);
      this.terminal.resize(columns, rows);
    }
    return part;
  }
}
