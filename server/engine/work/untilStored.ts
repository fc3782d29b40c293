import { setTimeout as pause } from 'node:timers/promises';
import { isDiskFull } from '../../storage/disk';
import type { Services } from '../requests/context';

const RETRY_INTERVAL = 1000;

/**
 * For noting that something has ended, which stays true however long the disk is full: tries again until there is
 * room. If the server stops first, its next start marks the record as interrupted.
 */
export async function untilStored({ background }: Services, write: () => unknown): Promise<void> {
  for (;;) {
    try {
      await write();
      return;
    } catch (error) {
      if (!isDiskFull(error)) throw error;
    }
    await pause(RETRY_INTERVAL, undefined, { signal: background.signal });
  }
}
