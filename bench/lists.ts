// Times the embedded server's main list calls on a generated organisation: npm run bench -- [ASSETS]
import { randomBytes } from 'node:crypto';
import { ensureNodePath } from '../server/domains/assets/nodePaths';
import { randomPassword } from '../server/domains/identity/passwords';
import type { Context } from '../server/engine/context';
import { registerApi } from '../server/http/api';
import { createHttpServer } from '../server/http/server';
import { asSystem } from '../server/engine/system';
import { createServices, install } from '../server/installation';
import { Database } from '../server/storage/database';
import { migrate } from '../server/storage/migrate';
import { KEY_BYTES, Vault } from '../server/storage/vault';

const ASSETS_PER_NODE = 15;
const REGIONS = 10;
const RUNS = 21;

/** Returns the id of one region, which holds a tenth of the assets and is granted to the admin. */
function fill(context: Context, assetCount: number): string {
  const platform = context.records('platforms').first({ name: 'Linux' })?.id;
  for (let first = 0; first < assetCount; first += ASSETS_PER_NODE) {
    const rack = first / ASSETS_PER_NODE;
    const nodes = [ensureNodePath(context, `region-${rack % REGIONS}/rack-${rack}`).id];
    for (let index = first; index < Math.min(assetCount, first + ASSETS_PER_NODE); index += 1) {
      context.records('assets').insert({ hostname: `host-${index}`, ip: `192.0.2.${index % 256}`, platform, nodes });
    }
  }
  const region = ensureNodePath(context, 'region-0').id;
  context
    .records('assetPermissions')
    .create({ name: 'region', users: context.records('users').ids(), nodes: [region] });
  return region;
}

async function main(assetCount: number): Promise<void> {
  if (!Number.isInteger(assetCount) || assetCount < ASSETS_PER_NODE)
    throw new Error(`Give a number of assets, ${ASSETS_PER_NODE} or more.`);
  const database = new Database(':memory:');
  migrate(database);
  const services = createServices({ database, vault: new Vault(randomBytes(KEY_BYTES)), folder: '' });
  const password = randomPassword();
  asSystem(services, (context) => install(context, password));
  const region = asSystem(services, (context) => fill(context, assetCount));
  const server = createHttpServer();
  await registerApi(server, services);
  const signIn = await server.inject({
    method: 'POST',
    url: '/api/v1/authentication/auth/',
    payload: { username: 'admin', password },
  });
  const headers = { authorization: `Bearer ${signIn.json<{ token: string }>().token}` };
  const calls = {
    'Asset page': 'assets/assets/?limit=15',
    'Asset search': 'assets/assets/?limit=15&search=host-12',
    'Last page of assets': `assets/assets/?limit=15&offset=${assetCount - 15}`,
    'Assets under a region': `assets/assets/?limit=15&node_id=${region}`,
    'Top of the node tree': 'assets/nodes/children/tree/',
    'My assets': 'perms/users/assets/?limit=15',
  };
  console.log(`${assetCount} assets; median of ${RUNS} calls, in process, on a database in memory`);
  for (const [name, path] of Object.entries(calls)) {
    const times: number[] = [];
    for (let run = 0; run < RUNS; run += 1) {
      const start = performance.now();
      const { statusCode, body } = await server.inject({ url: `/api/v1/${path}`, headers });
      times.push(performance.now() - start);
      if (statusCode !== 200) throw new Error(`${path} answered ${statusCode}: ${body}`);
    }
    console.log(
      `${name.padEnd(24)}${times
        .sort((left, right) => left - right)
        [Math.floor(RUNS / 2)]?.toFixed(1)
        .padStart(8)} ms`,
    );
  }
}

void main(Number(process.argv[2] ?? 30_000));
