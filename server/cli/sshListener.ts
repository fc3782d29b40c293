import type { Server } from 'node:net';
import { demoSshLines } from '../demo/practice';
import { HOST_KEY_FILE } from '../domains/ssh/hostKey';
import { openPort, startListener } from '../domains/ssh/listener';
import type { Services } from '../engine/requests/context';
import { causeOf, StartupError } from '../startupError';
import type { ServeOptions, SshOptions } from './options';

/** The open port, or else the line that says why the console starts without it. */
export async function claimSshPort({ host, port, isDefault }: SshOptions): Promise<Server | string> {
  try {
    return await openPort(host, port);
  } catch (error) {
    const problem = `Cannot listen for SSH on ${host} port ${port}: ${causeOf(error)}`;
    if (!isDefault) throw new StartupError(`${problem}. Choose another with --ssh-port.`);
    return `${problem}. The console runs without the SSH listener; choose another port with --ssh-port.`;
  }
}

/** Resolves with the lines that tell how to connect. */
export async function serveSsh(
  services: Services,
  claimed: Server | string | undefined,
  { ssh, demo }: ServeOptions,
): Promise<string[]> {
  if (typeof claimed === 'string') return [claimed];
  if (!claimed || !ssh) return [];
  const { port, fingerprint } = await startListener(services, claimed).catch((error: unknown) => {
    throw new StartupError(`Cannot use ${HOST_KEY_FILE} in the data folder: ${causeOf(error)}`);
  });
  const host = ['0.0.0.0', '::'].includes(ssh.host) ? 'localhost' : ssh.host;
  return [
    `SSH listens on ${host} port ${port}, with the host key ${fingerprint}`,
    ...(demo ? demoSshLines(host, port) : []),
  ];
}
