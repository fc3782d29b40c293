import { setImmediate as nextTurn, setTimeout as pause } from 'node:timers/promises';
import type { Context } from '../requests/context';

/** How long background work may keep the writer before other writes have their turn, in milliseconds. */
const TURN = 50;

/**
 * For background work of any size: repeats a short step for as long as it returns true, as many in one transaction
 * as fit in a turn. Call it outside a transaction. It ends early when the server stops. A request needs the writer
 * several times, and in a `rest` it has them all without waiting for a turn between each two.
 */
export async function inTurns(
  context: Context,
  step: (context: Context) => boolean,
  { turn = TURN, rest = 0 } = {},
): Promise<void> {
  const takeTurn = (now: Context): boolean => {
    const deadline = performance.now() + turn;
    while (step(now)) if (performance.now() > deadline) return true;
    return false;
  };
  const { background } = context.services;
  while (!background.signal.aborted && context.transaction(takeTurn)) {
    await background.mayTakeTurn();
    await (rest ? pause(rest) : nextTurn());
  }
}
