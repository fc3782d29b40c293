import type { Services } from '../engine/requests/context';
import type { Route } from '../engine/requests/route';
import type { WriteOrder } from '../engine/work/writes';
import type { Database } from '../storage/database';
import { packFailure, unpackFailure } from './failures';
import type { RequestOrder } from './orders';
import type { Threads } from './threads';
import { answerRequest, carryOutWrite } from './work';

/**
 * The three kinds of thread, played by one, for a database in memory. The rules are the same: only the writer can
 * write, a write's data is copied on the way, and each kind has its own `Services`, and so its own state.
 */
export function inOneThread(writer: Services, routes: readonly Route[]): Threads {
  const writes = writer.domains.flatMap((domain) => domain.writes ?? []);
  const askWriter = (order: WriteOrder): Promise<string> =>
    Promise.resolve()
      .then(() => carryOutWrite(writes, writer, order))
      .catch((error: unknown) => Promise.reject(unpackFailure(packFailure(error))));
  const readOnly = (): Services =>
    Object.create(writer, {
      database: { get: (): Database => writer.database.forReading() },
      askWriter: { value: askWriter },
    }) as Services;
  const answerWith = (services: Services) => (order: RequestOrder) =>
    answerRequest(routes[order.route] as Route, services, order);
  return {
    services: readOnly(),
    read: answerWith(readOnly()),
    write: answerWith(writer),
    stop: () => writer.background.stop(),
  };
}
