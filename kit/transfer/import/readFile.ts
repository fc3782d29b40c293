import { FILE_MEGABYTES, MEGABYTE, READING_SECONDS } from '@spreadsheets/limits';
import { FileProblem } from '@spreadsheets/problems';
import type { Table, TableRow } from '@spreadsheets/reading/table';
import type { Answer, Order } from './reader.worker';

/** The worker's code did not load, or the browser could not open the file, which happens once it has been saved again. */
export class Unreadable extends Error {}

/** Reads in a worker, which is ended when it takes too long. Pasted rows are a blob without a name. */
export async function readFile(order: Order, signal: AbortSignal): Promise<Table> {
  const { file, readsInventories } = order;
  if (file instanceof File && !readsInventories && !/\.(csv|xlsx)$/i.test(file.name))
    throw new FileProblem(/\.xls$/i.test(file.name) ? 'oldWorkbook' : 'type');
  if (file.size >= FILE_MEGABYTES * MEGABYTE) throw new FileProblem('size', { max: FILE_MEGABYTES });
  const worker = new Worker(new URL('./reader.worker.ts', import.meta.url));
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    return await new Promise<Table>((resolve, reject) => {
      const rows: TableRow[] = [];
      timer = setTimeout(() => reject(new FileProblem('slow')), READING_SECONDS * 1000);
      signal.addEventListener('abort', () => reject(signal.reason as Error));
      worker.onerror = () => reject(new Unreadable());
      worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        if ('rows' in data) rows.push(...data.rows);
        else if ('table' in data) resolve({ ...data.table, rows });
        else reject(new FileProblem(data.problem, data.details));
      };
      worker.postMessage(order);
    });
  } finally {
    clearTimeout(timer);
    worker.terminate();
  }
}
