import type { Terminal } from '@xterm/xterm';
import type { CastEvent } from '@contract/sessions/terminal';
import { type Cast, countUpTo, parseEvents, parseSize, type Part } from './Cast';
import type { Start } from './ScreenTracker';

type Screen = Pick<Terminal, 'reset' | 'resize' | 'write'>;

interface Place {
  /** The part that drawing began at. */
  begun: number;
  part: number;
  events: CastEvent[];
  /** How many of the part's events are drawn. */
  drawn: number;
  /** The time of the last one drawn. */
  time: number;
}

const eventsOf = async (part: Part | undefined): Promise<CastEvent[]> =>
  parseEvents((await part?.content.text()) ?? '');

/** Brings a terminal to how it looked at any moment of a recording, drawing no more of the past than still shows. */
export class Projector {
  private wanted = 0;
  private place: Place | undefined;
  private drawing = Promise.resolve();

  constructor(
    private readonly terminal: Screen,
    private readonly cast: Cast,
  ) {}

  /** Resolves once the terminal shows the latest moment that was asked for. */
  show(time: number): Promise<void> {
    this.wanted = time;
    // The drawing before may be past its last look at what is wanted. If it is not, this one finds nothing to do.
    const draw = (): Promise<void> => this.draw();
    this.drawing = this.drawing.then(draw, draw);
    return this.drawing;
  }

  /** A new request is noticed between two steps. */
  private async draw(): Promise<void> {
    const { parts } = this.cast;
    for (;;) {
      const { place, wanted } = this;
      const last = Math.max(0, countUpTo(parts, ({ time }) => time, wanted) - 1);
      const start = parts[last]?.start;
      if (!start) return;
      const isOnTheWay = place && place.time <= wanted && place.part <= last;
      if (!isOnTheWay || place.begun > start.part || place.part < start.part) {
        await this.begin(start);
      } else if ((place.events[place.drawn]?.[0] ?? Infinity) <= wanted) {
        await this.drawEvents(place, wanted);
      } else if (place.part < last) {
        place.part += 1;
        place.drawn = 0;
        place.events = await eventsOf(parts[place.part]);
      } else {
        return;
      }
    }
  }

  private async begin({ part, columns, rows, prelude }: Start): Promise<void> {
    const events = await eventsOf(this.cast.parts[part]);
    // Also ends a sequence that the last drawing stopped in the middle of.
    await this.write('\x18');
    // In the other order, xterm's second screen would keep its old height.
    this.terminal.resize(columns, rows);
    this.terminal.reset();
    await this.write(prelude);
    this.place = { begun: part, part, events, drawn: 0, time: -Infinity };
  }

  private async drawEvents(place: Place, until: number): Promise<void> {
    let output = '';
    for (const [time, kind, data] of place.events.slice(place.drawn)) {
      // Output has to be drawn before the size changes.
      if (time > until || (kind === 'r' && output)) break;
      if (kind === 'o') output += data;
      if (kind === 'r') this.terminal.resize(...parseSize(data));
      place.drawn += 1;
      place.time = time;
    }
    await this.write(output);
  }

  private write(data: string): Promise<void> {
    return new Promise((resolve) => (data ? this.terminal.write(data, resolve) : resolve()));
  }
}
