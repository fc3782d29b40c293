import { useState } from 'react';
import { isSecondPress } from './presses';

/** `work` resolves true when it was done. The result is false too when it was not started. */
export type Once = (work: () => Promise<boolean>, job?: string) => Promise<boolean>;

function createOnce(): Once {
  const running = new Set<string>();
  let lastDone: string | undefined;
  return async (work, job = '') => {
    if (running.has(job) || (job === lastDone && isSecondPress())) return false;
    running.add(job);
    try {
      const isDone = await work();
      lastDone = isDone ? job : undefined;
      return isDone;
    } finally {
      running.delete(job);
    }
  };
}

/**
 * For whatever writes. A job does not start while it is under way, nor for the second of two quick presses, by which
 * time a near server has answered the first. One that failed can be tried again at once.
 */
export function useOnce(): Once {
  const [once] = useState(createOnce);
  return once;
}
