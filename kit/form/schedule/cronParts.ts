export const REPEATS = ['hour', 'day', 'weekday', 'week', 'month'] as const;

/** The common schedules, as the builder shows them. Anything else is typed. */
export interface CronParts {
  repeat: (typeof REPEATS)[number];
  minute: number;
  hour: number;
  /** 0 is Sunday. */
  weekday: number;
  day: number;
}

export const STARTING_PARTS: CronParts = { repeat: 'day', minute: 0, hour: 2, weekday: 1, day: 1 };

export function writeCron({ repeat, minute, hour, weekday, day }: CronParts): string {
  const weekdays = repeat === 'weekday' ? '1-5' : repeat === 'week' ? weekday : '*';
  return [minute, repeat === 'hour' ? '*' : hour, repeat === 'month' ? day : '*', '*', weekdays].join(' ');
}

/** Undefined for an expression that the builder could not have written. */
export function readCron(crontab: string): CronParts | undefined {
  const fields = crontab.trim().split(/\s+/);
  const at = (index: number, standard: number, min: number, max: number): number => {
    const value = Number(fields[index]);
    return Number.isInteger(value) && value >= min && value <= max ? value : standard;
  };
  const { minute, hour, day, weekday } = STARTING_PARTS;
  const numbers = {
    minute: at(0, minute, 0, 59),
    hour: at(1, hour, 0, 23),
    day: at(2, day, 1, 31),
    weekday: at(4, weekday, 0, 6),
  };
  return REPEATS.map((repeat) => ({ ...numbers, repeat })).find((parts) => writeCron(parts) === fields.join(' '));
}
