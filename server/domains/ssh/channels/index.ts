import type { Connection } from 'ssh2';
import type { Visit } from '../visit';

/** Refuses every channel, as the library does for a connection that nobody listens to. */
export function serveChannels(connection: Connection, visit: Visit): void {
  visit.closed.addEventListener('abort', () => connection.end());
}
