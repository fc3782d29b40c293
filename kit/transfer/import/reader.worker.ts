import { readHosts } from '@spreadsheets/inventories';
import { attemptReading, failedReading, type Reading } from '@spreadsheets/reading';
import type { ReadingOptions, TableRow } from '@spreadsheets/reading/table';

export interface Order {
  file: Blob;
  options: ReadingOptions;
  readsInventories?: boolean;
}

/** The rows come first, in parts: the page would freeze while it received them all at once. */
export type Answer = { rows: TableRow[] } | Reading;

const ROWS_AT_ONCE = 2000;

const answer = (message: Answer): void => self.postMessage(message);

async function read({ file, options, readsInventories }: Order): Promise<void> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const name = file instanceof File ? file.name : undefined;
  const reading = readsInventories
    ? await readHosts(bytes, options, name).then((table): Reading => ({ table }), failedReading)
    : attemptReading(bytes, options);
  const rows = 'table' in reading ? reading.table.rows.splice(0) : [];
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE)
    answer({ rows: rows.slice(start, start + ROWS_AT_ONCE) });
  answer(reading);
}

// A rejection in a worker is not an error of the worker, unless it is reported as one.
self.onmessage = ({ data }: MessageEvent<Order>) => void read(data).catch(reportError);
