// In front of a core this runs before the first page, which is drawn without luxon.

/** The zone in which a server reads a ticket's period, the hours of login rules and cron expressions. */
export interface ServerZone {
  /** An IANA name, to calculate with and for `X-TZ`. */
  name: string;
  label: string;
  /** Set where all that is known is the offset at this time. */
  measuredAt?: number;
}

/**
 * No answer of a core names its zone, and its times come in whichever zone was last asked for. But it names each file
 * by its own wall clock, and anybody may have the public settings as a file.
 */
export const CORE_CLOCK_PATH = '/api/v1/settings/public/?format=csv';

const OFFSET_STEP_MINUTES = 15;

const formatters = new Map<string, Intl.DateTimeFormat>();

/** Such as `+08:00`. */
function offsetIn(timeZone: string, time: number): string {
  const formatter = formatters.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  formatters.set(timeZone, formatter);
  return formatter.format(time).split('GMT')[1] || '+00:00';
}

let lastAlike: { key: string; names: string[] } | undefined;

/** Remembered, since it asks some 400 zones. */
function zonesWith(offset: string, time: number): string[] {
  const key = `${offset} ${time}`;
  if (lastAlike?.key !== key)
    lastAlike = { key, names: Intl.supportedValuesOf('timeZone').filter((name) => offsetIn(name, time) === offset) };
  return lastAlike.names;
}

/** From the `Content-Disposition` and `Date` headers of a core's answer at `CORE_CLOCK_PATH`. */
export function measureZone(disposition: string, date: string): ServerZone | undefined {
  const [, day, clock = ''] = /_(\d{4}-\d\d-\d\d)_(\d\d-\d\d-\d\d)\.csv/.exec(disposition) ?? [];
  const measuredAt = Date.parse(date);
  const ahead = Date.parse(`${day}T${clock.replaceAll('-', ':')}Z`) - measuredAt;
  const minutes = Math.round(ahead / 60_000 / OFFSET_STEP_MINUTES) * OFFSET_STEP_MINUTES;
  const isPossible = minutes >= -12 * 60 && minutes <= 14 * 60;
  if (!isPossible) return undefined;
  const offset = `${minutes < 0 ? '-' : '+'}${new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16)}`;
  if (minutes % 60 !== 0) {
    // A core takes names alone, and only whole hours have a name of their own.
    const [name] = zonesWith(offset, measuredAt);
    return name ? { name, label: name, measuredAt } : undefined;
  }
  // The sign of these names is the reverse of the offset's.
  return { name: `Etc/GMT${minutes > 0 ? '-' : '+'}${Math.abs(minutes) / 60}`, label: `UTC${offset}`, measuredAt };
}

/** An offset is not a zone. It tells the server's clock at another time only if every zone that has it agrees then. */
export function holdsAt(zone: ServerZone | undefined, time: number): zone is ServerZone {
  if (zone?.measuredAt === undefined) return zone !== undefined;
  if (Number.isNaN(time)) return false;
  const offset = offsetIn(zone.name, time);
  return zonesWith(offsetIn(zone.name, zone.measuredAt), zone.measuredAt).every(
    (name) => offsetIn(name, time) === offset,
  );
}
