import { DateTime } from 'luxon';
import { formatWireTime } from './datetime';

test.each(['UTC', 'Europe/Berlin', 'America/St_Johns', 'Australia/Lord_Howe'])(
  'times in %s are written as Luxon writes them, also where the offset changes',
  (zone) => {
    // Every 50 minutes over the weeks in which all three change their clocks.
    const times = Array.from({ length: 720 }, (_, step) => Date.UTC(2027, 2, 12) + step * 3_000_001);
    expect(times.map((time) => formatWireTime(time, zone))).toEqual(
      times.map((time) => DateTime.fromMillis(time, { zone }).toFormat('yyyy/MM/dd HH:mm:ss ZZZ')),
    );
  },
);
