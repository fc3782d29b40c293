import type Sqlite from 'better-sqlite3';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import { foldName, sortKey } from '@contract/text/names';

const REMEMBERED_TEXTS = 16_384;
const LONGEST_REMEMBERED = 128;

/** Logs repeat a few names many times. */
function remembering(work: (text: string) => string): (text: unknown) => string {
  const known = new Map<unknown, string>();
  return (text) => {
    let result = known.get(text);
    if (result === undefined) {
      if (known.size >= REMEMBERED_TEXTS) known.clear();
      result = work(typeof text === 'string' ? text : '');
      if (String(text).length <= LONGEST_REMEMBERED) known.set(text, result);
    }
    return result;
  };
}

/**
 * Gives a connection `fold_name`, `fold_masked` and `sort_key`. They are for statements alone: `directOnly` keeps them out of
 * triggers and views, so that any SQLite program can go on checking and writing the file.
 */
export function addFunctions(connection: Sqlite.Database): void {
  const options = { deterministic: true, directOnly: true };
  connection.function('fold_name', options, remembering(foldName));
  connection.function(
    'fold_masked',
    options,
    remembering((text) => foldName(maskCredentials(text))),
  );
  connection.function('sort_key', options, remembering(sortKey));
}
