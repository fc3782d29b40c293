import { DateTime, FixedOffsetZone, IANAZone } from 'luxon';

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

let lastAlike: { key: string; zones: IANAZone[] } | undefined;

/** Remembered, since it builds a formatter for each of some 400 zones. */
function zonesWith(offset: number, time: number): IANAZone[] {
  const key = `${offset} ${time}`;
  if (lastAlike?.key !== key) {
    const zones = Intl.supportedValuesOf('timeZone').map((name) => IANAZone.create(name));
    lastAlike = { key, zones: zones.filter((zone) => zone.offset(time) === offset) };
  }
  return lastAlike.zones;
}

/** From the `Content-Disposition` and `Date` headers of a core's answer at `CORE_CLOCK_PATH`. */
export function measureZone(disposition: string, date: string): ServerZone | undefined {
  const stamp = /_(\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d)\.csv/.exec(disposition)?.[1] ?? '';
  const clock = DateTime.fromFormat(stamp, 'yyyy-MM-dd_HH-mm-ss', { zone: 'utc' });
  const measuredAt = Date.parse(date);
  if (!clock.isValid || Number.isNaN(measuredAt)) return undefined;
  const offset = Math.round((clock.toMillis() - measuredAt) / 60_000 / OFFSET_STEP_MINUTES) * OFFSET_STEP_MINUTES;
  if (offset % 60 !== 0) {
    // A core takes names alone, and only whole hours have a name of their own.
    const name = zonesWith(offset, measuredAt)[0]?.name;
    return name ? { name, label: name, measuredAt } : undefined;
  }
  // The sign of these names is the reverse of the offset's.
  const name = `Etc/GMT${offset > 0 ? '-' : '+'}${Math.abs(offset) / 60}`;
  const label = `UTC${FixedOffsetZone.instance(offset).formatOffset(measuredAt, 'short')}`;
  return IANAZone.isValidZone(name) ? { name, label, measuredAt } : undefined;
}

/** An offset is not a zone. It tells the server's clock at another time only if every zone that has it agrees then. */
export function holdsAt(zone: ServerZone | undefined, time: number): zone is ServerZone {
  if (zone?.measuredAt === undefined) return zone !== undefined;
  const named = IANAZone.create(zone.name);
  const offset = named.offset(time);
  return zonesWith(named.offset(zone.measuredAt), zone.measuredAt).every((each) => each.offset(time) === offset);
}
