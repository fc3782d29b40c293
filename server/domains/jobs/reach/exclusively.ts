import type { Services } from '../../../engine/context';
import { type Machine, machineKey } from '../../secrets/machines';
import { Slots } from '../queue/slots';

const locks = new WeakMap<Services, Map<string, { slot: Slots; users: number }>>();

/** One change at a time to a machine's accounts: two at once could leave the loser's secret stored. */
export async function exclusively<Result>(
  services: Services,
  machine: Machine,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  const key = machineKey(machine);
  const held = locks.get(services) ?? new Map<string, { slot: Slots; users: number }>();
  const lock = held.get(key) ?? { slot: new Slots(1), users: 0 };
  locks.set(services, held.set(key, lock));
  lock.users += 1;
  try {
    return await lock.slot.use(signal, work);
  } finally {
    lock.users -= 1;
    if (lock.users === 0) held.delete(key);
  }
}
