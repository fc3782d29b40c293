import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { CONSOLE_BASE } from '@contract/api/http';
import { startPracticeCloud } from '../demo/cloud';
import { startPracticeHosts } from '../demo/practice';
import { registerApi } from '../http/api';
import { registerConsole } from '../http/consoleFiles';
import { registerCoreProxy } from '../http/coreProxy';
import { pinSignInZone } from '../http/coreSignInZone';
import { limitRate } from '../http/limits';
import { logRequests } from '../http/logging';
import { registerTerminalPages } from '../http/terminalPages';
import { createHttpServer } from '../http/server';
import { createServices } from '../installation';
import { causeOf, StartupError } from '../startupError';
import { claimDataFolder } from '../storage/dataFolder';
import { isDiskFull } from '../storage/disk';
import { type RunningThreads, startThreads } from '../threads/startThreads';
import { giveBackFreedMemory } from './allocator';
import { readCertificate } from './certificate';
import { givenKey, type ServeOptions } from './options';
import { claimSshPort, serveSsh } from './sshListener';
import { stopOnSignal } from './stopping';

async function listen(server: FastifyInstance, { host, port, tls }: ServeOptions): Promise<string> {
  try {
    await server.listen({ host, port });
  } catch (error) {
    throw new StartupError(
      `Cannot listen on ${host} port ${port}: ${causeOf(error)}. Choose another with --host and --port.`,
    );
  }
  const shownHost = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  return `${tls ? 'https' : 'http'}://${shownHost}:${(server.server.address() as AddressInfo).port}${CONSOLE_BASE}/`;
}

async function addEmbeddedServer(server: FastifyInstance, options: ServeOptions): Promise<RunningThreads> {
  const { edition, dialOnly, backups, dataFolder: folder } = options;
  await giveBackFreedMemory();
  const storage = claimDataFolder(folder, givenKey());
  // An upgrade may take minutes, and is over before any other thread looks at the data.
  createServices(storage).database.close();
  const threads = startThreads(join(__dirname, 'thread.js'), {
    folder,
    givenKey: givenKey(),
    edition,
    dialOnly,
    backups,
  });
  server.addHook('onClose', async () => {
    await threads.close();
    storage.close();
  });
  await registerApi(server, threads);
  await limitRate(server, options.requestsAMinute);
  return threads;
}

async function addCore(server: FastifyInstance, core: URL, { dialOnly, coreZone }: ServeOptions): Promise<undefined> {
  try {
    pinSignInZone(server, coreZone);
    await registerCoreProxy(server, core, dialOnly);
  } catch (error) {
    throw new StartupError(`Cannot use the core: ${causeOf(error)}`);
  }
}

export async function serve(options: ServeOptions, consoleFolder: string): Promise<void> {
  const server = createHttpServer(options.trustedProxies, options.tls && readCertificate(options.tls));
  if (options.logsRequests) logRequests(server);
  try {
    await registerConsole(server, consoleFolder, options.coreZone);
    const threads = await (options.core ? addCore(server, options.core, options) : addEmbeddedServer(server, options));
    if (threads) registerTerminalPages(server, consoleFolder);
    let started: Promise<string[]> | undefined = undefined;
    // No request may meet an empty database.
    server.addHook('onRequest', async () => void (await started));
    const address = await listen(server, options);
    const sshPort = options.ssh && (await claimSshPort(options.ssh));
    // After listening, so that a port in use cannot swallow the password that is shown once.
    started = threads?.start(options.demo);
    const notes = started
      ? [`Data folder: ${options.dataFolder}`, ...(await started)]
      : [`Core: ${options.core?.origin}`];
    if (threads && options.demo)
      await Promise.all([startPracticeHosts(threads.services), startPracticeCloud(threads.services)]);
    if (threads) notes.push(...(await serveSsh(threads.services, sshPort, options)));
    stopOnSignal(server);
    console.log([...notes, `Gatehouse is ready at ${address}`].join('\n'));
  } catch (error) {
    await server.close();
    throw isDiskFull(error)
      ? new StartupError(`Cannot use the data folder ${options.dataFolder}: ${causeOf(error)}`)
      : error;
  }
}
