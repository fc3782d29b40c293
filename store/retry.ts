import type { ApiError } from './apiError';

const FIRST_DELAY = 500;
export const LONGEST_DELAY = 5_000;

/** The wait after so many failures in a row. It doubles with each. */
export const delayAfter = (failures: number, longest = LONGEST_DELAY): number =>
  Math.min(longest, FIRST_DELAY * 2 ** (failures - 1));

/** No answer, or a server that is busy or unwell. A core answers 409 while it rebuilds a tree. */
function mayPass({ status }: ApiError): boolean {
  return typeof status !== 'number' || status === 409 || status === 429 || (status >= 500 && status !== 501);
}

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The one retry policy. A write is never repeated, whatever its caller asks: it may have been carried out. */
export async function withRetries<Outcome extends { error?: ApiError }>(
  attempt: () => Promise<Outcome>,
  { retries, isWrite }: { retries: number; isWrite: boolean },
  signal: AbortSignal,
): Promise<Outcome> {
  for (let failures = 1; ; failures += 1) {
    const outcome = await attempt();
    if (!outcome.error || isWrite || failures > retries || !mayPass(outcome.error)) return outcome;
    await pause(delayAfter(failures));
    if (signal.aborted) return outcome;
  }
}
