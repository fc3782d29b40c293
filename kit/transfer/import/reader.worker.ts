import { attemptReading, type Reading } from '@spreadsheets/reading';
import type { ReadingOptions, TableRow } from '@spreadsheets/reading/table';

export interface Order {
  file: Blob;
  options: ReadingOptions;
}

/** The rows come first, in parts: the page would freeze while it received them all at once. */
export type Answer = { rows: TableRow[] } | Reading;

const ROWS_AT_ONCE = 2000;

const answer = (message: Answer): void => self.postMessage(message);

async function read({ file, options }: Order): Promise<void> {
  const reading = attemptReading(new Uint8Array(await file.arrayBuffer()), options);
  const rows = 'table' in reading ? reading.table.rows.splice(0) : [];
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE)
    answer({ rows: rows.slice(start, start + ROWS_AT_ONCE) });
  answer(reading);
}

// A rejection in a worker is not an error of the worker, unless it is reported as one.
self.onmessage = ({ data }: MessageEvent<Order>) => void read(data).catch(reportError);
