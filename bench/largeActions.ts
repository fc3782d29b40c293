import { randomUUID } from 'node:crypto';
import { finished } from 'node:stream/promises';
import { setTimeout as pause } from 'node:timers/promises';
import type { Json } from '@contract/api/json';
import type { TrailState } from '@contract/audits/trail';
import { SHORTENING_DAYS } from '@contract/settings/cleaning';
import { followSettings } from '../server/domains/cleaning/periods';
import { storeSettings } from '../server/domains/settings/values';
import { DAY } from '../server/engine/fields/common';
import { asSystem } from '../server/engine/work/system';
import { createServices } from '../server/installation';
import { openDataFolder } from '../server/storage/dataFolder';
import { type Estate, HISTORY_DAYS, padded } from './estate';
import { workbookOfAssets } from './largeWorkbook';
import type { Product } from './product';

const BULK = 10_000;

/** The per-minute work has to have had its turn by then, and to have finished. */
const PATIENCE = 30 * 60_000;

export interface Action {
  name: string;
  run: () => Promise<unknown>;
}

async function until(what: string, isDone: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE;
  while (!(await isDone())) {
    if (Date.now() > deadline) throw new Error(`${what} did not happen.`);
    await pause(1000);
  }
}

/** Through the API a shorter period would take effect next week. */
function shortenAWeekAgo({ folder }: Estate, days: number): void {
  const services = createServices(openDataFolder(folder), { clock: () => Date.now() - SHORTENING_DAYS * DAY });
  asSystem(services, (context) => {
    storeSettings(context, { LOGIN_LOG_KEEP_DAYS: days });
    followSettings(context);
  });
  void services.background.stop();
  services.database.close();
}

/** What admins do now and then, at its largest. What lies between two actions prepares the next, and is not timed. */
export async function* largeActions(product: Product, estate: Estate): AsyncGenerator<Action> {
  // Parsing a long answer would hold up this process's own probes.
  const send = async (method: string, path: string, body?: Json): Promise<void> =>
    finished((await product.open(path, body, method)).resume());
  const request = (name: string, method: string, path: string, body?: Json): Action => ({
    name,
    run: () => send(method, path, body),
  });
  const create = async (path: string, body: Json): Promise<string> =>
    (await product.call<{ id: string }>(path, body)).id;
  const count = async (path: string): Promise<number> =>
    (await product.call<{ count: number }>(`${path}&limit=1`)).count;
  const firstId = async (path: string): Promise<string> =>
    (await product.call<{ results: { id: string }[] }>(`${path}&limit=1`)).results[0]?.id ?? '';
  const selected = async (path: string, resources: string[]): Promise<string> =>
    `${path}?spm=${(await product.call<{ spm: string }>('common/resources/cache/', { resources })).spm}`;
  const systemUser = (name: string, values = {}): Promise<string> =>
    create('assets/system-users/', { name, username: name, password: randomUUID(), auto_push: false, ...values });

  const render = (name: string, rows: number, status: number): Action => {
    const body = new Blob([new Uint8Array(workbookOfAssets(rows))], { type: 'text/xlsx' });
    const options = { method: 'POST', body, headers: { authorization: `Bearer ${product.token}` } };
    async function run(): Promise<void> {
      const answer = await fetch(`${product.url}/api/v1/assets/assets/render-to-json/`, options);
      await answer.arrayBuffer();
      if (answer.status !== status) throw new Error(`render-to-json answered ${answer.status}`);
    }
    return { name, run };
  };
  yield render('render-to-json refuses a workbook that unpacks to 120 MB', 200_000, 400);
  yield render('render-to-json reads one of nearly 8 MB', 13_000, 200);

  const me = (await product.call<{ id: string }>('users/profile/')).id;
  const root = await firstId('assets/nodes/?order=full_value');
  const group = await firstId('users/groups/?name=group-0');
  const rootGrant = (id: string, systemUsers: string[]): Json => ({
    id,
    name: id,
    users: [me],
    user_groups: [group],
    nodes: [root],
    system_users: systemUsers,
    actions: ['all'],
  });
  const grants = 'perms/asset-permissions/';
  const single = await systemUser('single');
  const firstGrant = randomUUID();
  yield request('Grant the root node', 'POST', grants, rootGrant(firstGrant, [single]));
  const three = [await systemUser('one'), await systemUser('two'), await systemUser('three')];
  yield request('Grant it with three system users', 'POST', grants, rootGrant(randomUUID(), three));

  const assets = 'assets/assets/';
  const newAssets = (name: string, length: number): { id: string; hostname: string }[] =>
    Array.from({ length }, (_, index) => ({
      id: randomUUID(),
      hostname: `${name}-${padded(index, 5)}`,
      ip: `10.200.${index >> 8}.${index & 255}`,
      platform: 'Linux',
    }));
  yield request('Create 2,000 assets just after that', 'POST', assets, newAssets('early', 2000));
  const bulk = newAssets('bulk', BULK);
  const ids = bulk.map(({ id }) => id);
  yield request('Create 10,000 assets', 'POST', assets, bulk);
  yield request(
    'Edit 10,000 assets',
    'PATCH',
    assets,
    ids.map((id) => ({ id, is_active: false })),
  );
  const shelf = await create(`assets/nodes/${root}/children/`, { value: 'shelf' });
  yield request('Move 10,000 assets to a node', 'PUT', `assets/nodes/${shelf}/assets/replace/`, { assets: ids });
  const named = await create(grants, { name: 'named', system_users: [single] });
  yield request(
    'Add 10,000 assets to a grant',
    'POST',
    'perms/asset-permissions-assets-relations/',
    ids.map((asset) => ({ assetpermission: named, asset })),
  );
  yield request('Delete 10,000 assets', 'DELETE', await selected(assets, ids));

  const users = 'users/users/';
  const people = Array.from({ length: BULK }, (_, index) => {
    const name = `joiner${padded(index, 5)}`;
    return { id: randomUUID(), name, username: name, email: `${name}@example.com`, source: 'ldap' };
  });
  const userIds = people.map(({ id }) => id);
  yield request('Create 10,000 users', 'POST', users, people);
  yield request(
    'Deactivate 10,000 users',
    'PATCH',
    users,
    userIds.map((id) => ({ id, is_active: false })),
  );
  yield request('Delete 10,000 users', 'DELETE', await selected(users, userIds));

  yield request("A user's whole tree with its assets", 'GET', 'perms/users/nodes-with-assets/tree/');
  yield request('Move a node of 6,000', 'PUT', `assets/nodes/${shelf}/children/add/`, {
    nodes: estate.regionIds.slice(0, 1),
  });
  yield request('Rename that node', 'PATCH', `assets/nodes/${shelf}/`, { value: 'moved' });
  const asset = estate.someAssetIds[0] ?? '';
  yield request('Who can reach one asset', 'GET', `gatehouse/review/estate/?asset=${asset}`);
  yield request("The review's data", 'GET', 'gatehouse/review/estate/');
  yield request('A page of 10,000 assets', 'GET', `${assets}?limit=${BULK}`);
  yield request('A page of 10,000 accounts', 'GET', `assets/accounts/?limit=${BULK}`);
  yield request('The dashboard', 'GET', 'index/?all=1');
  // The server may dial only loopback, so all work on the estate's hosts fails before any connection is made.
  const job = (name: string, path: string, body: Json): Action => ({
    name,
    async run() {
      const { id, task } = await product.call<{ id?: string; task?: string }>(path, body);
      const jobId = task ?? id;
      const isOver = async (): Promise<boolean> =>
        (await count(`gatehouse/jobs/?ids=${jobId}&state=waiting`)) +
          (await count(`gatehouse/jobs/?ids=${jobId}&state=running`)) ===
        0;
      await pause(2000);
      if (!(await isOver())) await send('POST', `gatehouse/jobs/${jobId}/stop/`, {});
      await until('The end of the job', isOver);
    },
  });
  const hosts = await product.call<{ results: { id: string }[] }>(`${assets}?limit=1000&fields_size=mini&search=web-`);
  yield job('Run a command on 1,000 hosts', 'ops/command-executions/', {
    hosts: hosts.results.map(({ id }) => id),
    run_as: single,
    command: 'true',
  });
  const region = estate.regionIds[0] ?? '';
  const node = estate.scale > 1 ? region : root;
  const size = (await count(`${assets}?node_id=${node}`)).toLocaleString('en');
  yield job(`Start and stop a test of ${size} assets`, `assets/nodes/${node}/tasks/`, { action: 'test' });
  const plan = await create('xpack/change-auth-plan/plan/', {
    name: 'plan',
    username: 'single',
    nodes: [node],
    is_password: true,
    password_strategy: 'random_all',
    password_rules: { length: 20 },
    is_periodic: false,
  });
  yield job(`Start and stop a password change on ${size} assets`, 'xpack/change-auth-plan/plan-execution/', { plan });
  yield request('Remove a root grant', 'DELETE', `${grants}${firstGrant}/`);
  yield request('Delete a system user that is on every asset', 'DELETE', `assets/system-users/${single}/`);

  const pushed = [
    await systemUser('pushed', { auto_push: true }),
    await systemUser('dynamic', { auto_push: true, username_same_with_user: true }),
  ];
  await send('POST', grants, rootGrant(randomUUID(), pushed));
  const hasFailed = async (id: string): Promise<boolean> =>
    (await count(`assets/accounts/?systemuser=${id}&push_state=failed`)) >= 1000;
  yield {
    name: 'Automatic push to every asset, of a fixed and a dynamic system user',
    run: () => until('The push', async () => (await Promise.all(pushed.map(hasFailed))).every(Boolean)),
  };
  for (const id of pushed) await send('PATCH', `assets/system-users/${id}/`, { auto_push: false });
  yield request('Delete a system user that was pushed', 'DELETE', `assets/system-users/${pushed[0]}/`);

  const isVerified = async (): Promise<boolean> => !(await product.call<TrailState>('gatehouse/trail/')).is_verifying;
  yield {
    name: 'Verify the audit trail',
    run: () => send('POST', 'gatehouse/trail/verify/', {}).then(() => until('The verification', isVerified)),
  };

  const logins = 'audits/login-logs/?oid=root';
  const keptDays = Math.round(HISTORY_DAYS * (1 - Math.min(0.5, 0.25 / estate.scale)));
  const before = new Date(Date.now() - keptDays * 86_400_000).toISOString();
  shortenAWeekAgo(estate, keptDays);
  yield {
    name: `Clean ${(await count(`${logins}&date_to=${before}`)).toLocaleString('en')} rows from the login log`,
    run: () => until('The cleaning', async () => (await count(`${logins}&date_to=${before}`)) === 0),
  };
}
