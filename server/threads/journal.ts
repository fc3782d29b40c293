// Moves what has been committed from the journal into the database. After large writes, or a long read, that takes seconds.
import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Services } from '../engine/requests/context';

const SCRIPT = join(__dirname, 'journal.js');

/** In pages of 4 kB. The writer moves no more than this itself, as other writes wait meanwhile. */
export const MOST_MOVED_IN_PLACE = 2000;

/** The journal starts over only once all of it is moved. If requests go on writing, the writer ends it after so many. */
const MOST_ROUNDS = 3;

async function moveInThread(file: string): Promise<void> {
  await once(new Worker(SCRIPT, { workerData: file, resourceLimits: { maxYoungGenerationSizeMb: 1 } }), 'exit');
}

async function move({ database, background }: Services, moveAside: typeof moveInThread): Promise<void> {
  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const before = database.journal;
    if (before.pages - before.moved <= MOST_MOVED_IN_PLACE) break;
    await moveAside(database.file);
    const after = database.journal;
    const isHeldByReader = after.pages >= before.pages && after.moved < before.pages;
    if (isHeldByReader || background.signal.aborted) return;
  }
  database.checkpoint();
}

export function emptyJournal(services: Services, moveAside = moveInThread): Promise<void> {
  const { background } = services;
  // Background work would fill it as fast as it is emptied.
  return background.alone('journal', () => background.holdTurnsDuring(move(services, moveAside)));
}
