// The writer thread, or a reader thread. Each has the whole server but for HTTP, and a connection of its own.
import '../cli/heap';
import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { prepareData } from '../cli/prepareData';
import { DEMO_WRITES } from '../demo/addresses';
import { DOMAINS, ROUTES } from '../domains';
import type { Route } from '../engine/requests/route';
import { startSchedule } from '../engine/work/system';
import { prepareWriter, servicesOf } from '../installation';
import { joinStorage } from '../storage/dataFolder';
import { Readers } from '../storage/readers';
import { openChannel } from './channel';
import { packFailure } from './failures';
import { collectWhatWasLeft } from './garbage';
import { emptyJournal } from './journal';
import type { Order } from './orders';
import type { ThreadData } from './startThreads';
import { answerRequest, carryOutWrite } from './work';

const { isWriter, folder, givenKey, edition, dialOnly, backups, streamCount } = workerData as ThreadData;
const WRITES = [...DOMAINS.flatMap((domain) => domain.writes ?? []), ...DEMO_WRITES];

const askMain = openChannel(parentPort as MessagePort, carryOut);

/** The sockets that wait for an event are on the main thread. */
class SharedEvents extends EventEmitter {
  override emit(name: string, ...values: unknown[]): boolean {
    void askMain({ kind: 'event', name, values });
    return super.emit(name, ...values);
  }
}

const storage = joinStorage(folder, givenKey, { readonly: !isWriter });
const services = servicesOf(storage, {
  edition,
  dialOnly,
  backups,
  readers: new Readers(storage.database, streamCount),
  events: new SharedEvents().setMaxListeners(0),
  askWriter: isWriter ? undefined : askMain,
});
services.background.onFailure = (error) => void askMain({ kind: 'failure', failure: packFailure(error) });
if (isWriter) {
  // Each statement copies the pages that it changes, so that it can be undone. In a file, that is half a bulk write's time.
  services.database.runScript('pragma temp_store = memory');
  // The schedule does it, so that it does not lengthen a large write while others wait.
  services.database.runScript('pragma wal_autocheckpoint = 0');
  prepareWriter(services);
}

async function carryOut(order: Order): Promise<unknown> {
  if (order.kind === 'write') return carryOutWrite(WRITES, services, order);
  if (order.kind === 'request') {
    const answer = await answerRequest(ROUTES[order.route] as Route, services, order);
    order.stream?.on('error', () => undefined).destroy();
    // Lets what directly follows the commit happen first, so that the caller's next read sees that too.
    if (isWriter) await nextTurn();
    setImmediate(collectWhatWasLeft);
    return answer;
  }
  if (order.kind === 'start') {
    const notes = prepareData(services, order.demo);
    startSchedule(services, emptyJournal);
    return notes;
  }
  if (order.kind === 'stop' || order.kind === 'close') await services.background.stop();
  if (order.kind === 'close') services.database.close();
  return undefined;
}
