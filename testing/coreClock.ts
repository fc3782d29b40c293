import { DateTime } from 'luxon';

/** The headers of a file from a core in this zone, which names it by its wall clock. */
export function fileHeaders(zone: string, time = Date.now()) {
  const stamp = DateTime.fromMillis(time, { zone }).toFormat('yyyy-MM-dd_HH-mm-ss');
  return { date: new Date(time).toUTCString(), 'content-disposition': `attachment; filename="download_${stamp}.csv"` };
}
