// A thread with a read-only connection of its own. See readers.ts.
import { parentPort, workerData } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';
import type { SqlValue } from './database';
import { addFunctions } from './functions';

export type Order =
  /** With a `size`, the answer is the first batch, and `more` asks for each further one. */
  { kind: 'read'; text: string; parameters: readonly unknown[]; size?: number } | { kind: 'more' } | { kind: 'end' };

/** Rows travel as arrays, which cost the main thread far less to receive than objects. */
export type Answer = { columns: string[]; rows: SqlValue[][] } | { failure: string };

const connection = new Sqlite(String(workerData), { readonly: true });
addFunctions(connection);
// A quarter of the usual 16 MB, as there are several threads and the system caches the file for all of them.
connection.pragma('cache_size = -4000');
let reading: { columns: string[]; cursor: IterableIterator<SqlValue[]>; size: number } | undefined;

function answer(order: Order): Answer {
  if (order.kind === 'read') {
    const statement = connection.prepare<unknown[], SqlValue[]>(order.text).raw();
    const columns = statement.columns().map(({ name }) => name);
    if (!order.size) return { columns, rows: statement.all(...order.parameters) };
    reading = { columns, cursor: statement.iterate(...order.parameters), size: order.size };
  }
  const rows: SqlValue[][] = [];
  while (reading && rows.length < reading.size) {
    const next = reading.cursor.next();
    if (next.done) break;
    rows.push(next.value);
  }
  return { columns: reading?.columns ?? [], rows };
}

parentPort?.on('message', (order: Order) => {
  if (order.kind === 'end') {
    reading?.cursor.return?.();
    connection.close();
    parentPort?.close();
    return;
  }
  try {
    parentPort?.postMessage(answer(order));
  } catch (error) {
    parentPort?.postMessage({ failure: String(error) } satisfies Answer);
  }
});
