import type { Services } from '../../../engine/context';
import { Slots } from '../queue/slots';

const locks = new WeakMap<Services, Map<string, { slot: Slots; users: number }>>();

/** One change at a time to a host's or a database's accounts: two at once could leave the loser's secret stored. */
export async function exclusively<Result>(
  services: Services,
  target: string,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  const held = locks.get(services) ?? new Map<string, { slot: Slots; users: number }>();
  const lock = held.get(target) ?? { slot: new Slots(1), users: 0 };
  locks.set(services, held.set(target, lock));
  lock.users += 1;
  try {
    return await lock.slot.use(signal, work);
  } finally {
    lock.users -= 1;
    if (lock.users === 0) held.delete(target);
  }
}
