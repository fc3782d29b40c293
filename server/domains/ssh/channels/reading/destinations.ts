import { isIP } from 'node:net';
import { isLoopback } from '../../../../adapters/dialling';

/** Behind a translated port, it is still the one that sshd has on the host itself. */
const USUAL_SSH_PORT = 22;

/** Where a forward leads, as seen from the host. */
export interface Destination {
  host: string;
  port: number;
}

/** Only plain spellings count as loopback. Where any other name or number leads is the host's to say. */
export function faultOf({ host, port }: Destination, sshPort?: number): 'onlyLoopback' | 'sshPort' | undefined {
  const isOwn = host.toLowerCase() === 'localhost' || (isIP(host) !== 0 && !host.includes('%') && isLoopback(host));
  if (!isOwn || port < 1 || port > 65535) return 'onlyLoopback';
  return port === USUAL_SSH_PORT || port === sshPort ? 'sshPort' : undefined;
}
