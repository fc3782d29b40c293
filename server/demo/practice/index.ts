import type { Services } from '../../engine/requests/context';
import { systemContext } from '../../engine/work/system';
import { movePracticeHost, PRACTICE_ADDRESS } from '../addresses';
import { startPracticeHost } from './host';
import { HOSTNAMES, NAME } from './records';

/** Starts those that are still in the inventory. */
export async function startPracticeHosts(services: Services): Promise<void> {
  const context = systemContext(services);
  const password = context.records('systemUsers').first({ name: NAME })?.password;
  for (const hostname of HOSTNAMES) {
    const asset = context.records('assets').first({ hostname, ip: PRACTICE_ADDRESS });
    if (!asset || !password) continue;
    const port = await startPracticeHost(hostname, password.reveal(), services.background.signal);
    await movePracticeHost(context, { id: asset.id, port });
  }
}

export const demoSshLines = (host: string, port: number): string[] => [
  'Connect from a terminal, with the password of "user":',
  `  ssh -p ${port} user@${NAME}@${HOSTNAMES[0]}@${host}`,
];
