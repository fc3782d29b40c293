import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { CONSOLE_BASE } from '@contract/api/http';
import { demoSignIns, fillDemo } from '../demo';
import { startPracticeCloud } from '../demo/cloud';
import { startPracticeHosts } from '../demo/practice';
import { randomPassword } from '../domains/identity/passwords';
import { settingsOf } from '../domains/settings/values';
import type { Services } from '../engine/requests/context';
import { registerApi } from '../http/api';
import { registerConsole } from '../http/consoleFiles';
import { registerCoreProxy } from '../http/coreProxy';
import { pinSignInZone } from '../http/coreSignInZone';
import { limitRate } from '../http/limits';
import { logRequests } from '../http/logging';
import { registerTerminalPages } from '../http/terminalPages';
import { createHttpServer } from '../http/server';
import { asSystem, prepareDomains, startSchedule } from '../engine/work/system';
import { createServices, install, isInstalled } from '../installation';
import { causeOf, StartupError } from '../startupError';
import { claimDataFolder } from '../storage/dataFolder';
import { Readers } from '../storage/readers';
import { readCertificate } from './certificate';
import { givenKey, type ServeOptions } from './options';
import { stopOnSignal } from './stopping';

/** Sets up a new database, and returns the lines that tell how to sign in. */
function prepareData(services: Services, { demo, dataFolder }: ServeOptions): string[] {
  return asSystem(services, (context) => {
    const given = process.env.GATEHOUSE_ADMIN_PASSWORD || undefined;
    const isNew = !isInstalled(context);
    const password = given ?? randomPassword();
    if (isNew) install(context, password);
    prepareDomains(context);
    if (!demo)
      return isNew
        ? [
            given
              ? 'Sign in as admin, with the password in GATEHOUSE_ADMIN_PASSWORD.'
              : `Sign in as admin with this password, which is shown only once: ${password}`,
          ]
        : [];
    if (isNew) fillDemo(context, password);
    if (!settingsOf(context).SAMPLE_DATA)
      throw new StartupError(`${dataFolder} holds real data, so --demo will not use it.`);
    return demoSignIns(context);
  });
}

async function listen(server: FastifyInstance, { host, port, tls }: ServeOptions): Promise<string> {
  try {
    await server.listen({ host, port });
  } catch (error) {
    throw new StartupError(`Cannot listen on ${host} port ${port}: ${causeOf(error)}`);
  }
  const shownHost = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  return `${tls ? 'https' : 'http'}://${shownHost}:${(server.server.address() as AddressInfo).port}${CONSOLE_BASE}/`;
}

async function addEmbeddedServer(server: FastifyInstance, options: ServeOptions): Promise<Services> {
  const { edition, dialOnly } = options;
  const storage = claimDataFolder(options.dataFolder, givenKey());
  const readers = new Readers(storage.database, join(__dirname, 'reader.js'));
  server.addHook('onClose', async () => {
    await readers.close();
    storage.close();
  });
  const services = createServices(storage, { edition, dialOnly, readers });
  await registerApi(server, services);
  await limitRate(server, options.requestsAMinute);
  return services;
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
    const services = await (options.core ? addCore(server, options.core, options) : addEmbeddedServer(server, options));
    if (services) registerTerminalPages(server, consoleFolder);
    const address = await listen(server, options);
    // After listening, so that a port in use cannot swallow the password that is shown once. Nothing is awaited
    // in between, so no request meets an empty database.
    const notes = services
      ? [`Data folder: ${options.dataFolder}`, ...prepareData(services, options)]
      : [`Core: ${options.core?.origin}`];
    if (services && options.demo) await Promise.all([startPracticeHosts(services), startPracticeCloud(services)]);
    if (services) startSchedule(services);
    stopOnSignal(server);
    console.log([...notes, `Gatehouse is ready at ${address}`].join('\n'));
  } catch (error) {
    await server.close();
    const isDiskFull = error instanceof Error && 'code' in error && error.code === 'SQLITE_FULL';
    throw isDiskFull ? new StartupError(`Cannot use the data folder ${options.dataFolder}: ${causeOf(error)}`) : error;
  }
}
