import { createHash } from 'node:crypto';
import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import type { Entry, NewEntry } from './entries';
import type { AuditedRow } from './layouts';
import { hashKeyOf, Seals } from './seals';

export const RECORDINGS_FOLDER = 'recordings';
export const RECORDING_ENDING = '.cast';

const READ_BYTES = 256 * 1024;

export type RecordingHash = { sha256: string; size: number };

export const recordingPath = (folder: string, sessionId: string): string =>
  join(folder, RECORDINGS_FOLDER, sessionId + RECORDING_ENDING);

/** It blocks, so it is not for the main thread. Undefined where there is no such file. */
export function hashFile(path: string): RecordingHash | undefined {
  if (!existsSync(path) || !statSync(path).isFile()) return undefined;
  const file = openSync(path, 'r');
  try {
    const hash = createHash('sha256');
    const buffer = Buffer.allocUnsafe(READ_BYTES);
    let size = 0;
    for (let count = readSync(file, buffer); count > 0; count = readSync(file, buffer)) {
      hash.update(buffer.subarray(0, count));
      size += count;
    }
    return { sha256: hash.digest('hex'), size };
  } finally {
    closeSync(file);
  }
}

export function recordingEntry(
  seals: Seals,
  { subject, place, dated }: AuditedRow,
  hash: RecordingHash & { atUpgrade?: true },
): NewEntry {
  const content = { subject, place, data: JSON.stringify(hash) };
  return { kind: 'sessions', action: 'recording', width: 0, dated, digest: seals.ofData(content), ...content };
}

/** What the session's recording was when it ended. Undefined if the trail holds no genuine word of it. */
export function sealedRecording(
  { services }: Context,
  sessionId: string,
): (RecordingHash & { atUpgrade?: true }) | undefined {
  const [entry] = services.database.all<Entry>(sql`select * from trail_entries
    where kind = 'sessions' and place = (select rowid from sessions where id = ${sessionId})
    and subject = ${sessionId} and action = 'recording' order by id limit 1`);
  const isGenuine = entry && entry.digest === new Seals(hashKeyOf(services.vault)).ofData(entry);
  return isGenuine ? (JSON.parse(entry.data) as RecordingHash) : undefined;
}
