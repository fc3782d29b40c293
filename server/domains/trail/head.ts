// The head lies beside the database, where emptying a table does not reach it, and says how far the trail reaches.
// Every commit writes it, and only those who have the key read it, so it has a keyed hash and no costly signature.
import { closeSync, constants, existsSync, fsyncSync, openSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { HEAD_FILE } from '../../storage/dataFolder';
import type { DatedReach } from './checkpoints';
import type { Seals } from './seals';

/** It is written over in place, always at this length, which leaves no moment without one. */
const HEAD_BYTES = 2048;

export function readHead(folder: string, seals: Seals): DatedReach | undefined {
  const file = join(folder, HEAD_FILE);
  if (!existsSync(file)) return undefined;
  const read = (): DatedReach | undefined => {
    const [text = '', seal] = readFileSync(file, 'utf8').split('\n');
    return seal === seals.ofHead(text) ? (JSON.parse(text) as DatedReach) : undefined;
  };
  // A read can meet a write halfway.
  return read() ?? read() ?? read();
}

/** A head that a power cut sets back is only behind the database, which is no fault. So only the first is flushed. */
export function writeHead(folder: string, seals: Seals, head: DatedReach, { flush = false } = {}): void {
  const text = JSON.stringify(head);
  const file = openSync(join(folder, HEAD_FILE), constants.O_WRONLY | constants.O_CREAT, 0o600);
  try {
    writeSync(file, `${text}\n${seals.ofHead(text)}\n`.padEnd(HEAD_BYTES), 0);
    if (flush) fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
