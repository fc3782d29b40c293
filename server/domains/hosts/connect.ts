import { randomInt } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { Client } from 'ssh2';
import { valueText } from '@contract/api/json';
import { parseProtocolEntry } from '@contract/assets/protocols';
import type { Context } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { defineWrite } from '../../engine/work/writes';
import { sql } from '../../storage/sql';
import { claimOfGateway } from '../secrets/claims';
import { SlotsByKey } from '../../engine/work/slots';
import { addressOf, type Endpoint, HostFailure, untilAborted } from './failure';
import { type Login, loginTo } from './logins';
import { endpointOf, leaseGateway } from './sharedGateways';
import { signInOver } from './ssh';
import { dialDirectly, forward, type Line } from './streams';

/** A stock sshd starts to turn connections away once ten are signing in. Jobs and terminals have a thread each. */
const signIns = new SlotsByKey(5);

/** In milliseconds, before each further try at a host that turned the connection away. */
const PAUSES = [100, 200, 400, 800, 1600, 1600, 1600];

/** A connection of the caller's own. */
export async function connectToGateway(
  context: Context,
  gateway: Stored<'gateways'>,
  signal: AbortSignal,
  port = gateway.port,
): Promise<Client> {
  const home = context.within(gateway.org_id);
  const login = loginTo(home, claimOfGateway(gateway, home));
  return connectTo(home, { ...endpointOf(gateway), port }, login, signal);
}

export const noteGateway = defineWrite('noteGateway', (context, { id, works }: { id: string; works: boolean }) => {
  const gateways = context.records('gateways');
  const gateway = gateways.find(id);
  if (gateway) gateways.set(gateway, { is_connective: works });
});

/** Opens a stream through the first of the domain's active gateways that works, or directly where it has none. */
export async function dial(context: Context, endpoint: Endpoint, signal: AbortSignal): Promise<Line> {
  const { domain } = endpoint;
  const gateways = domain
    ? context.records('gateways').all({ domain, is_active: true }, { order: '-is_connective,name' })
    : [];
  let failure: HostFailure | undefined;
  for (const gateway of gateways) {
    const connect = (giveUp: AbortSignal): Promise<Client> => connectToGateway(context, gateway, giveUp);
    const outcome = await leaseGateway(context, gateway, signal, connect).catch((error: unknown) => {
      if (error instanceof HostFailure) return error;
      throw error;
    });
    const works = !(outcome instanceof HostFailure);
    if (works !== gateway.is_connective) await noteGateway(context, { id: gateway.id, works });
    if (works) return forward(outcome, context, endpoint, signal);
    failure ??= new HostFailure(context.t, 'gateway', { name: gateway.name, cause: outcome.message });
  }
  if (failure) throw failure;
  return dialDirectly(context, endpoint, signal);
}

/** Other clients, and other addresses of the same sshd, count towards its limit too. So a refusal is tried again. */
export async function connectTo(
  context: Context,
  endpoint: Endpoint,
  login: Login,
  signal: AbortSignal,
): Promise<Client> {
  if (!login.username || login.credentials.length === 0) throw new HostFailure(context.t, 'noSecret');
  const attempt = (): Promise<Client> =>
    new Promise((resolve, reject) => {
      const key = `${addressOf(endpoint).toLowerCase()} ${endpoint.domain}`;
      const signIn = async (makeRoom: () => void): Promise<Client> => {
        const { stream } = await dial(context, endpoint, signal);
        const { ask } = login;
        // Nobody else should wait while one person looks for their phone.
        const askAside: Login['ask'] =
          ask &&
          ((question) => {
            makeRoom();
            return ask(question);
          });
        return signInOver(stream, context, endpoint, { ...login, ask: askAside }, signal);
      };
      const inTurn = (): Promise<void> =>
        new Promise((makeRoom) => void signIn(makeRoom).then(resolve, reject).finally(makeRoom));
      signIns.use(context.services, key, signal, inTurn).catch(reject);
    });
  for (const pause of PAUSES) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof HostFailure && error.kind === 'turnedAway')) throw error;
    }
    // By chance, so that those who were turned away together do not come back together.
    await untilAborted(delay(pause / 2 + randomInt(pause)), signal);
  }
  return attempt();
}

export function sshPortOf({ protocols }: Stored<'assets'>): number | undefined {
  return protocols.map(parseProtocolEntry).find((entry) => entry?.name === 'ssh')?.port;
}

export const allowsOldAlgorithms = (platformId: string, context: Context): boolean =>
  valueText(context.lookup('platforms', platformId)?.meta.old_algorithms) === 'true';

/** Whether the scripts that jobs send can run there. */
export const isUnixLike = (asset: Stored<'assets'>, context: Context): boolean =>
  sshPortOf(asset) !== undefined && context.lookup('platforms', asset.platform)?.base !== 'Windows';

/** The same, as a condition on `assets`. */
export const IS_UNIX_LIKE = sql`assets.protocols like '%"ssh/%'
  and assets.platform not in (select id from platforms where base = 'Windows')`;

/**
 * Signs in to an asset, outside any transaction. Rejects with a `HostFailure`. The caller ends the client; the signal
 * also does, for as long as it is open. Where the login switches, the client is that of the first account.
 */
export async function connectToAsset(
  context: Context,
  asset: Stored<'assets'>,
  login: Login,
  signal: AbortSignal,
): Promise<Client> {
  const port = sshPortOf(asset);
  if (!port) throw new HostFailure(context.t, 'needsCore');
  const allowsOld = allowsOldAlgorithms(asset.platform, context);
  return connectTo(
    context.within(asset.org_id),
    { host: asset.ip, port, domain: asset.domain, allowsOld },
    { ...(login.from ?? login), ask: login.ask },
    signal,
  );
}
