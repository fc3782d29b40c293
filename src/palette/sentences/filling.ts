import type { Candidate, Found } from '@kit/commands/question';
import { type Line, nameKey, type Run } from './atoms';
import type { Fill, Lookup, Slot, Verb, World } from './grammar';
import { readEnd, readPeriod, timesStarting } from './times';

/** In atoms, of which each Chinese character is one. */
const LONGEST_RUN = 24;
const LONGEST_PHRASE = 4;
const MOST_COMPLETIONS = 6;
const MOST_GUESSES = 2;
/** Dozens of hosts can share an address, and a line can name several such. It is ambiguous long before this. */
const MOST_STEPS = 3000;

/** What makes one way to read a line less likely than another. Ways that cost the same are ambiguous. */
const COSTS = { idleMarker: 0.3, furtherRecord: 1, wrongMarker: 2 } as const;

export interface Filling {
  fills: readonly Fill[];
  cost: number;
}

interface Progress extends Filling {
  /** The slots that the words just read have announced. */
  announced: readonly number[];
}

/** Finds the ways in which all the words around a verb fill its slots. It notes what it could not yet know. */
export class Filler {
  readonly wanted: Lookup[] = [];
  hasFailed = false;
  /** The furthest atom that any way has reached. */
  furthest = 0;
  private readonly known = new Map<string, Omit<Fill, 'slot'>[]>();

  constructor(
    private readonly line: Line,
    private readonly world: World,
  ) {}

  private lookUp(slot: Slot, text: string, first?: Candidate): Found | undefined {
    const found = this.world.lookUp(slot, text, first);
    if (!found) this.wanted.push({ slot, text, first });
    this.hasFailed ||= found?.hasFailed === true;
    return found;
  }

  /** Those with exactly the run's text as a name, and those of which it is only the start. */
  private named(run: Run, { candidates }: Found, mayComplete: boolean): Omit<Fill, 'slot'>[] {
    const typed = nameKey(this.line.textOf(run));
    const exact = candidates.filter(({ names }) => names.some((name) => nameKey(name) === typed));
    const isLast = run.to === this.line.atoms.length;
    const longer = (mayComplete && (isLast || exact.length === 0) ? candidates : []).flatMap((record) => {
      const completion = record.names.find((name) => nameKey(name).startsWith(typed));
      return completion && !exact.includes(record) ? [{ ...run, record, completion }] : [];
    });
    return [...exact.map((record) => ({ ...run, record })), ...longer.slice(0, MOST_COMPLETIONS)];
  }

  /** A name can run over several atoms, so it goes on for as long as some record's name may. */
  private recordsAt(from: number, limit: number, slot: Slot, first?: Candidate): Omit<Fill, 'slot'>[] {
    const { line } = this;
    const fills = [];
    for (let to = from + 1; to <= Math.min(limit, from + LONGEST_RUN); to += 1) {
      const text = line.textOf({ from, to }).trim();
      const found = text ? this.lookUp(slot, text, first) : undefined;
      if (!found) break;
      // `env:prod` is one name, and not two.
      const isCutShort = line.atoms[to]?.text === ':' && line.isJoined(to) && line.isJoined(to + 1);
      if (!isCutShort) fills.push(...this.named({ from, to }, found, to === limit || !line.isWithinHan(to)));
      const start = nameKey(text);
      if (found.isAll && !found.candidates.some(({ names }) => names.some((name) => nameKey(name).startsWith(start))))
        break;
    }
    return fills;
  }

  private timesAt(from: number, limit: number, { takes }: Slot): Omit<Fill, 'slot'>[] {
    const { line, world } = this;
    const key = `${takes} ${from} ${limit}`;
    const known = this.known.get(key);
    if (known || line.atoms[from]?.kind === 'quoted') return known ?? [];
    const read = takes === 'end' ? readEnd : readPeriod;
    const fills: Omit<Fill, 'slot'>[] = [];
    for (let to = from + 1; to <= Math.min(limit, from + LONGEST_RUN); to += 1) {
      const text = line.textOf({ from, to });
      for (const completion of [undefined, ...(to === line.atoms.length ? timesStarting(text) : [])]) {
        const time = read(completion ?? text, world.now);
        if (time) fills.push({ from, to, time, completion });
      }
    }
    this.known.set(key, fills);
    return fills;
  }

  /** `trustsFillers` spares the lookups for words such as `to`, which are hardly ever a record's name. */
  fillings({ slots }: Verb, runs: readonly Run[], trustsFillers: boolean): Filling[] {
    const { line, world } = this;
    const { atoms } = line;
    const limitAfter = (index: number): number =>
      Math.min(atoms.length, ...runs.map(({ from }) => from).filter((from) => from >= index));
    const phrasesAt = (index: number): (Run & { key: string })[] =>
      line.phrasesAt(index, Math.min(LONGEST_PHRASE, limitAfter(index) - index));
    const mayStartName = (index: number): boolean =>
      atoms[index]?.kind !== 'mark' &&
      !(
        trustsFillers &&
        atoms[index]?.kind === 'word' &&
        world.fillers.has(atoms[index].key) &&
        !/\d/.test(atoms[index].text)
      );
    const found: Filling[] = [];
    const wantedBefore = this.wanted.length;
    let steps = 0;

    /** A record that depends on the first one may stand before it, so it is looked up once the rest is read. */
    const finish = ({ fills, cost }: Filling): void => {
      const waiting = fills.find(({ record, time }) => !record && !time);
      const slot = slots[waiting?.slot ?? -1];
      if (!waiting || !slot) return void found.push({ fills, cost });
      const first = fills.find((fill) => fill.slot === 0)?.record;
      const choices = first ? this.recordsAt(waiting.from, waiting.to, slot, first) : [];
      for (const choice of choices.filter(({ to }) => to === waiting.to))
        finish({ fills: fills.map((fill) => (fill === waiting ? { ...fill, ...choice } : fill)), cost });
    };

    const choicesFor = (slot: Slot, index: number): Omit<Fill, 'slot'>[] => {
      const limit = limitAfter(index);
      if (slot.takes !== 'record') return this.timesAt(index, limit, slot);
      if (!mayStartName(index)) return [];
      if (!slot.followsFirst) return this.recordsAt(index, limit, slot);
      return Array.from({ length: limit - index }, (_, offset) => ({ from: index, to: index + offset + 1 }));
    };

    const step = (index: number, progress: Progress): void => {
      const { fills, cost, announced } = progress;
      if ((steps += 1) > MOST_STEPS) return;
      const run = runs.find(({ from }) => from === index);
      if (run) return step(run.to, progress);
      if (fills.every(({ record, time }) => record ?? time)) this.furthest = Math.max(this.furthest, index);
      if (index === atoms.length) return finish({ fills, cost: cost + (announced.length > 0 ? COSTS.idleMarker : 0) });
      const isFilled = (place: number): boolean => fills.some(({ slot }) => slot === place);
      for (const [place, slot] of slots.entries()) {
        const isAnnounced = announced.includes(place);
        const isOutOfTurn = slots.some(
          ({ kind }, other) => other < place && kind && kind === slot.kind && !isFilled(other),
        );
        if ((isFilled(place) && !slot.isMany) || (isOutOfTurn && !isAnnounced)) continue;
        const extra =
          (isFilled(place) ? COSTS.furtherRecord : 0) + (announced.length > 0 && !isAnnounced ? COSTS.wrongMarker : 0);
        for (const choice of choicesFor(slot, index)) {
          const next = [...fills, { ...choice, slot: place }];
          const isRepeated = choice.record && fills.some(({ record }) => record?.value === choice.record?.value);
          if (!isRepeated && next.filter(({ completion }) => completion).length <= MOST_GUESSES)
            step(choice.to, { fills: next, cost: cost + extra, announced: [] });
        }
      }
      if (atoms[index]?.kind === 'mark') step(index + 1, progress);
      for (const { key, to } of phrasesAt(index)) {
        const marked = slots.flatMap(({ markers }, place) => (markers.has(key) ? [place] : []));
        if (marked.length > 0 || world.fillers.has(key))
          step(to, { ...progress, announced: [...announced, ...marked] });
      }
    };
    step(0, { fills: [], cost: 0, announced: [] });

    // Reading stops at the first word that is not known yet. The others are asked about in the same round.
    if (this.wanted.length > wantedBefore) {
      for (const [index, { text }] of atoms.entries()) {
        const isInVerb = runs.some(({ from, to }) => from <= index && index < to);
        const isStart = !line.isWithinHan(index) || runs.some(({ to }) => to === index);
        if (isInVerb || !isStart || !mayStartName(index) || !text.trim()) continue;
        for (const slot of slots) if (slot.takes === 'record' && !slot.followsFirst) this.lookUp(slot, text.trim());
      }
    }
    return found.filter(({ fills }) => fills.length > 0);
  }
}
