import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { READING_SECONDS } from '@spreadsheets/limits';
import { FileProblem } from '@spreadsheets/problems';
import type { Reading } from '@spreadsheets/reading';
import type { ReadingOptions, Table } from '@spreadsheets/reading/table';

const SCRIPT = join(__dirname, 'table.js');
const HEAP = { maxOldGenerationSizeMb: 192, maxYoungGenerationSizeMb: 8 };

function inThread(bytes: Uint8Array, options: ReadingOptions): Promise<Reading> {
  const worker = new Worker(SCRIPT, { workerData: [bytes, options], resourceLimits: HEAP });
  const timer = setTimeout(() => void worker.terminate(), READING_SECONDS * 1000);
  return new Promise((resolve, reject) => {
    worker.on('message', resolve);
    worker.on('error', (error: NodeJS.ErrnoException) => error.code === 'ERR_WORKER_OUT_OF_MEMORY' || reject(error));
    worker.on('exit', () => {
      clearTimeout(timer);
      resolve({ problem: 'slow', details: {} });
    });
  });
}

let previous: Promise<unknown> = Promise.resolve();

/** One file at a time, since each may take all of its thread's memory. Unbuilt, as in tests, it reads in place. */
export async function readUploadedTable(bytes: Uint8Array, options: ReadingOptions): Promise<Table> {
  const turn = previous.then(async () =>
    existsSync(SCRIPT)
      ? inThread(bytes, options)
      : (await import('@spreadsheets/reading')).attemptReading(bytes, options),
  );
  // Without its result, or the last file's rows and passwords would stay in memory.
  previous = Promise.allSettled([turn]).then(() => undefined);
  const reading = await turn;
  if ('problem' in reading) throw new FileProblem(reading.problem, reading.details);
  return reading.table;
}
