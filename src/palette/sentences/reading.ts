import { Line } from './atoms';
import { Filler, type Filling } from './filling';
import type { Fill, Lookup, Verb, World } from './grammar';
import type { Fit, Lexicon, Mention } from './lexicon';

const MOST_ATOMS = 60;
const LONGEST_LINE = 300;
const MOST_READINGS = 12;

/** A named record beats the rows at hand, those beat a page, and asking for the record comes last. */
const REACH_COSTS = { record: 0, own: 0, rows: 0.5, page: 0.7 } as const;
const NO_RECORD_COST = 1;
const GUESS_COST = 10;

/** A reading that the user has picked, which then holds while they type on. */
export interface Choice {
  line: string;
  verb: string;
  fills: readonly string[];
}

export interface Reading<Each> {
  verb: Each;
  fills: readonly Fill[];
  /** Why it must not run as it stands: a word was guessed, another reading is as good, or a lookup failed. */
  doubt?: 'guessed' | 'ambiguous' | 'unchecked';
  /** What settles the doubt. Its line has the guessed words in full. */
  choice: Choice;
}

export interface Understanding<Each> {
  /** The best first. There are none while anything is `wanted`. */
  readings: Reading<Each>[];
  wanted: Lookup[];
  /** A lookup has failed, so there may be readings that are not known. */
  hasFailed?: boolean;
  /** The line names no verb, and is read as a record alone. */
  isImplied?: boolean;
  /** The line is a verb's name and no more, or the start of one. */
  bareVerb?: string;
  /** The line has a verb, and this word stands in the way of any reading. */
  unknown?: string;
}

type Weighed<Each> = Omit<Reading<Each>, 'doubt'> & { cost: number };

const fillKey = ({ slot, record }: Fill): string => `${slot} ${record?.value ?? ''}`;

/** A name goes in quotes where it would not be read whole without them. */
const asTyped = (name: string): string => (/^[@,;:?!'"]/.test(name) ? `"${name}"` : name);

function weigh<Each extends Verb>(line: Line, mention: Mention<Each>, fit: Fit, filling: Filling): Weighed<Each> {
  const { verb, runs, name } = mention;
  const { fills } = filling;
  const guessed = fills.flatMap(({ completion, ...run }) =>
    completion ? [{ ...run, text: asTyped(completion) }] : [],
  );
  const respelt = fit === 'whole' ? [] : runs.map((run) => ({ ...run, text: name }));
  const lacksRecord = verb.reach === 'record' && !fills.some(({ slot }) => slot === 0);
  const guesses = guessed.length + Number(fit === 'guess');
  return {
    verb,
    fills,
    cost: filling.cost + REACH_COSTS[verb.reach] + (lacksRecord ? NO_RECORD_COST : 0) + guesses * GUESS_COST,
    choice: { line: line.rewritten([...guessed, ...respelt]), verb: verb.key, fills: fills.map(fillKey) },
  };
}

/** Several verbs may do one thing, as a host's Connect and the command for one's own hosts do. */
function distinct<Each extends Verb>(all: readonly Weighed<Each>[]): Weighed<Each>[] {
  const seen = new Map<string, Weighed<Each>>();
  for (const reading of all.toSorted((left, right) => left.cost - right.cost)) {
    const values = reading.fills.map(
      ({ record, time }) => record?.value ?? `${time?.start?.toMillis()} ${time?.end?.toMillis()}`,
    );
    // Which record stands where matters only between slots of one kind, and the cheapest way has settled that.
    const key = [reading.verb.id, ...values.sort()].join('\n');
    if (!seen.has(key)) seen.set(key, reading);
  }
  return [...seen.values()];
}

/** In `grant db-01 to user`, the last word is somebody's name rather than the end of "Grant to a user". */
function saysMore<Each extends Verb>(one: Weighed<Each>, other: Weighed<Each>): boolean {
  const { fills } = one.choice;
  const holdsAll = other.choice.fills.every((fill) => fills.includes(fill));
  return one.verb === other.verb && one.cost <= other.cost && fills.length > other.fills.length && holdsAll;
}

function judged<Each extends Verb>(all: Weighed<Each>[], isChecked: boolean, choice?: Choice): Reading<Each>[] {
  const picked = all.filter(
    ({ choice: own }) => own.verb === choice?.verb && choice.fills.every((fill) => own.fills.includes(fill)),
  );
  const ways = distinct(picked.length > 0 ? picked : all);
  const readings = ways.filter((reading) => !ways.some((other) => saysMore(other, reading)));
  const least = readings[0]?.cost ?? 0;
  const best = readings.filter(({ cost }) => cost - least < 0.01);
  // Beneath an exact reading stand those with a longer name, as db-010 does beneath db-01.
  const longer = readings.filter(({ cost }) => Math.abs(cost - least - GUESS_COST) < 0.01);
  const doubt = best.length > 1 ? 'ambiguous' : isChecked || picked.length > 0 ? undefined : 'unchecked';
  return [...best, ...longer]
    .slice(0, MOST_READINGS)
    .map(({ cost, ...reading }) => ({ ...reading, doubt: cost >= GUESS_COST ? 'guessed' : doubt }));
}

/**
 * The ways to read a line as a verb with its records and times. Every word has to be accounted for. It sends nothing:
 * the caller looks up what is `wanted`, and has the line read again.
 */
export function understand<Each extends Verb>(
  typed: string,
  lexicon: Lexicon<Each>,
  world: World,
  lastChoice?: Choice,
): Understanding<Each> {
  const line = new Line(typed.length > LONGEST_LINE ? '' : typed);
  const { atoms } = line;
  if (atoms.length === 0 || atoms.length > MOST_ATOMS) return { readings: [], wanted: [] };
  const choice = lastChoice && `${line.text} `.startsWith(lastChoice.line) ? lastChoice : undefined;
  const filler = new Filler(line, world);
  const read = (mentions: Mention<Each>[], fit: Fit, trustsFillers: boolean): Understanding<Each> | undefined => {
    const all = mentions.flatMap((mention) =>
      filler.fillings(mention.verb, mention.runs, trustsFillers).map((filling) => weigh(line, mention, fit, filling)),
    );
    if (filler.wanted.length > 0) return { readings: [], wanted: filler.wanted };
    const { hasFailed } = filler;
    return all.length > 0 ? { readings: judged(all, !hasFailed, choice), wanted: [], hasFailed } : undefined;
  };
  const isAlone = ({ runs }: Mention<Each>): boolean =>
    runs.reduce((count, { from, to }) => count + to - from, 0) === atoms.length;

  let unknown: string | undefined;
  let bareVerb: string | undefined;
  for (const fit of ['whole', 'lead', 'guess'] as const) {
    const mentions = lexicon.mentionsIn(line, fit);
    const bare = mentions.find(isAlone);
    if (bare && fit === 'whole') return { readings: [], wanted: [], bareVerb: line.text.trim() };
    bareVerb ??= bare?.name;
    const outcome = read(mentions, fit, true) ?? (fit === 'whole' ? read(mentions, fit, false) : undefined);
    if (outcome) return outcome;
    if (fit === 'whole' && mentions.length > 0 && filler.furthest < atoms.length) {
      const end = atoms.findIndex((_, index) => index > filler.furthest && !line.isJoined(index));
      unknown = line.textOf({ from: filler.furthest, to: end < 0 ? atoms.length : end });
    }
  }
  const implied = lexicon.verbs.filter(({ isImplied }) => isImplied).map((verb) => ({ verb, runs: [], name: '' }));
  const outcome = line.text.trim().length > 1 ? read(implied, 'whole', true) : undefined;
  const readings = outcome?.readings.filter(({ fills }) => fills.some(({ record }) => record)) ?? [];
  return { readings, wanted: outcome?.wanted ?? [], hasFailed: filler.hasFailed, isImplied: true, bareVerb, unknown };
}
