import { type FileHandle, open } from 'node:fs/promises';
import { isUuid } from '@contract/api/json';
import { ROWS_AT_ONCE } from '../../engine/requests/longAnswers';
import { sql } from '../../storage/sql';
import { RECORDING_ENDING, recordingPath, RECORDINGS_FOLDER, sealedRecording } from '../trail/recordings';
import type { PackJob } from './job';
import type { PackedFile } from './manifest';
import { rowsOf } from './selection';

/** For the progress: a recording takes about as long as this many rows. */
export const RECORDING_WEIGHT = 50;

/** A live session's recording is still growing, and has no seal yet. */
export const HAS_ENDED = sql`is_finished = 1`;

async function openRecording(path: string): Promise<FileHandle | undefined> {
  try {
    return await open(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    return undefined;
  }
}

async function copy({ context, archive }: PackJob, id: string): Promise<PackedFile | undefined> {
  // A forged id must not name a file outside the folder, here or where the pack is unpacked.
  const file = isUuid(id) ? await openRecording(recordingPath(context.services.folder, id)) : undefined;
  if (!file) return undefined;
  try {
    const found = await file.stat();
    if (!found.isFile()) return undefined;
    const content = found.size > 0 ? file.createReadStream({ end: found.size - 1, autoClose: false }) : [];
    return await archive.add(`${RECORDINGS_FOLDER}/${id}${RECORDING_ENDING}`, found.size, content);
  } finally {
    await file.close();
  }
}

/** Each is judged by the very bytes that went into the pack. Resolves with their number. */
export async function addRecordings(job: PackJob): Promise<number> {
  const { context, order, findings } = job;
  const query = sql`select id ${rowsOf(context, 'sessions', order, HAS_ENDED)} order by date_start`;
  let count = 0;
  for (const batch of context.services.database.batches(query, ROWS_AT_ONCE)) {
    for (const id of batch.map((row) => String(row.id))) {
      const sealed = sealedRecording(context, id);
      const packed = await copy(job, id);
      if (packed) count += 1;
      if (packed?.sha256 !== sealed?.sha256)
        findings.name({ kind: 'recordings', id, problem: !packed ? 'removed' : sealed ? 'changed' : 'added' });
      await job.advance(RECORDING_WEIGHT);
    }
  }
  return count;
}
