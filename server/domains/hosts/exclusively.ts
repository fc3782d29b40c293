import type { Services } from '../../engine/requests/context';
import { type Machine, machineKey } from '../secrets/machines';
import { SlotsByKey } from '../../engine/work/slots';

const locks = new SlotsByKey(1);

/** One change at a time to a machine's accounts: two at once could leave the loser's secret stored. */
export function exclusively<Result>(
  services: Services,
  machine: Machine,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  return locks.use(services, machineKey(machine), signal, work);
}
