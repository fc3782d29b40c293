const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];

/** The first and last value of the minute, hour, day, month and weekday. Sunday is 0 alone. */
const BOUNDS = [
  [0, 59],
  [0, 23],
  [1, 31],
  [1, 12],
  [0, 6],
] as const;

/** A step needs a star or a range before it. */
const PART = /^(?:(?<single>\w+)|(?:\*|(?<from>\w+)-(?<to>\w+))(?:\/(?<step>\d+))?)$/;

function valuesOfPart(part: string, all: readonly number[], names: readonly string[]): number[] | undefined {
  const groups = PART.exec(part)?.groups;
  if (!groups) return undefined;
  const placeOf = (word: string): number =>
    /^\d+$/.test(word)
      ? all.indexOf(Number(word))
      : names.findIndex((name) => word.length >= 3 && name.startsWith(word.toLowerCase()));
  const first = placeOf(groups.single ?? groups.from ?? String(all[0]));
  const last = placeOf(groups.single ?? groups.to ?? String(all.at(-1)));
  const step = Number(groups.step ?? 1);
  if (first < 0 || last < 0 || step === 0) return undefined;
  const range = first <= last ? all.slice(first, last + 1) : [...all.slice(first), ...all.slice(0, last + 1)];
  return range.filter((_, index) => index % step === 0);
}

/**
 * The values of each of five fields as a core's scheduler, Celery, reads them. Its ranges may wrap, and it knows no
 * months by name. A core stores any five words, so nothing else tells that the scheduler will refuse them.
 */
export function readCoreCron(fields: readonly string[]): number[][] | undefined {
  const read = BOUNDS.map(([first, last], place) => {
    const all = Array.from({ length: last - first + 1 }, (_, index) => first + index);
    const parts = (fields[place] ?? '').split(',').map((part) => valuesOfPart(part, all, place === 4 ? WEEKDAYS : []));
    return parts.includes(undefined) ? [] : all.filter((value) => parts.some((part) => part?.includes(value)));
  });
  return read.every((values) => values.length > 0) ? read : undefined;
}
