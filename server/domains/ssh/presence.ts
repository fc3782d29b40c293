import type { Context } from '../../engine/requests/context';
import { defineWrite } from '../../engine/work/writes';
import { readState, storeState } from '../settings/serverState';

const ROW = 'SSH_LISTENER';

export interface Presence {
  host: string;
  port: number;
  /** The public half of the host key, as in a `known_hosts` file. */
  hostKey: string;
  fingerprint: string;
}

export function forgetListener(context: Context): void {
  storeState(context, ROW);
}

/** The listener is the main thread's, and the others learn of it from the database. */
export const noteListener = defineWrite('noteListener', (context, presence: Presence) =>
  storeState(context, ROW, presence),
);

/** Undefined when this run of the server has none. */
export function listenerOf(context: Context): Presence | undefined {
  return readState<Presence>(context, ROW);
}
