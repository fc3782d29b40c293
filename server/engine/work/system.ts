import { setImmediate as nextTurn } from 'node:timers/promises';
import { DEFAULT_ORGANISATION_ID } from '@contract/identity/identity';
import { Context, type Request, type Services } from '../requests/context';

/** For work that no request asked for, in the default organisation. The logs name Gatehouse. */
export function systemContext(services: Services, facts: Partial<Request> = {}): Context {
  const request: Request = {
    method: '',
    url: '',
    origin: '',
    parameters: {},
    query: {},
    headers: {},
    cookies: {},
    body: {},
    address: '',
    language: 'en',
    zone: 'UTC',
    time: services.clock(),
    ...facts,
  };
  return new Context(services, request, { organisationId: DEFAULT_ORGANISATION_ID });
}

/** Runs such work in one transaction. */
export function asSystem<Result>(
  services: Services,
  work: (context: Context) => Result,
  facts: Partial<Request> = {},
): Result {
  const context = systemContext(services, facts);
  return services.database.transaction(() => work(context));
}

const awaitingRecheck = new WeakSet<Services>();

function runRechecks(services: Services): void {
  for (const { recheck } of services.domains) {
    if (recheck) services.background.run(() => asSystem(services, recheck));
  }
}

/** Runs each domain's `recheck` once the transaction has committed. A change that no person made waits for the minute. */
export function recheckSoon(context: Context): void {
  const { services } = context;
  if (!context.signedIn) return;
  context.afterCommit(async () => {
    if (awaitingRecheck.has(services)) return;
    awaitingRecheck.add(services);
    // Lets the other rows of a bulk change find it queued.
    await Promise.resolve();
    awaitingRecheck.delete(services);
    runRechecks(services);
  });
}

/** Each domain has a transaction of its own, so that one's failure does not hold up the others. */
export function runScheduledWork(services: Services): void {
  for (const { everyMinute } of services.domains) {
    if (everyMinute) services.background.run(() => asSystem(services, everyMinute));
  }
  runRechecks(services);
}

export function prepareDomains(context: Context): void {
  for (const { start } of context.services.domains) start?.(context);
}

/** Runs what is due every minute, until the server stops. */
export function startSchedule(services: Services, emptyJournal: (services: Services) => Promise<void>): void {
  const timer = setInterval(() => runScheduledWork(services), 60_000);
  const tidyUp = async (): Promise<void> => {
    // The timer may have come due during a long write, and those who waited for that go first.
    await nextTurn();
    // The readers cannot work out the keys of names that another program has written.
    services.database.noticeOutsideWrites();
    await emptyJournal(services);
  };
  const watch = setInterval(() => services.background.run(tidyUp), 1000);
  services.background.signal.addEventListener('abort', () => {
    clearInterval(timer);
    clearInterval(watch);
  });
}
