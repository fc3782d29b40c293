import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rootNodeOf } from '../server/domains/assets/nodePaths';
import { organisationsOf } from '../server/domains/audits/facts';
import { randomPassword } from '../server/domains/identity/passwords';
import { keepOutcome } from '../server/domains/trail/verification';
import { factsOf } from '../server/domains/trail/verifying/evidence';
import { verifyTrail } from '../server/domains/trail/verifying/verifier';
import type { Context } from '../server/engine/requests/context';
import { DAY } from '../server/engine/fields/common';
import type { UserValues } from '../server/engine/records/operationLog';
import { asSystem, prepareDomains } from '../server/engine/work/system';
import { createServices, install } from '../server/installation';
import type { StoredRow } from '../server/storage/database';
import { HEAD_FILE, openDataFolder } from '../server/storage/dataFolder';
import { BEFORE_TRAIL } from '../server/storage/keyCheck';
import { sql } from '../server/storage/sql';
import { MIGRATIONS } from '../server/storage/migrations';
import { BulkLoad, Dice, UNGUARDED } from './bulkLoad';

export const HISTORY_DAYS = 90;
const ASSETS_PER_REGION = 6000;
export const SERVICES = 2000;

/** With the region itself, that makes 1,000 nodes. */
const SITES = 27;
const RACKS = 36;
const ROLES = ['web', 'api', 'db', 'cache', 'queue', 'build', 'log', 'proxy'];
const CITIES = ['Beijing', 'Shanghai', 'Shenzhen', 'Singapore', 'Frankfurt', 'London', 'LAN', 'LAN', 'LAN'];
const COMMANDS = [
  'ls -la',
  'df -h',
  'top',
  'exit',
  'uptime',
  'free -m',
  'cd /srv/$',
  'cat /etc/$/config.yaml',
  'git pull',
  'systemctl restart $',
  'systemctl status $',
  'tail -f /var/log/$/error.log',
  'docker logs --tail 200 $',
  'ps aux | grep $',
  'journalctl -u $ --since today',
  'vim /etc/$/env',
  'kubectl get pods -l app=$',
  'curl -s http://127.0.0.1/health',
  'du -sh /var/lib/$',
  'rm -rf /tmp/$-cache',
];
const DESCRIPTION_FILE = 'estate.json';

export interface Estate {
  folder: string;
  scale: number;
  /** Changes with the data format. */
  format: string;
  builtAt: number;
  password: string;
  assets: number;
  users: number;
  /** The rows of each of the two logs. */
  entries: number;
  regionIds: string[];
  someAssetIds: string[];
}

export const padded = (number: number, length: number): string => String(number).padStart(length, '0');
export const username = (index: number): string => `user${padded(index, 5)}`;
export const serviceName = (index: number): string => `svc-${padded(index, 4)}`;
const hostname = (index: number): string => `${ROLES[index % ROLES.length]}-${padded(index, 6)}`;
const address = (index: number): string => `10.${(index >> 16) & 255}.${(index >> 8) & 255}.${index & 255}`;

/** One row of each kind, made the ordinary way, for the bulk rows to be modelled on. */
function addPatterns(context: Context): void {
  const root = rootNodeOf(context);
  const platform = context.records('platforms').first({ name: 'Linux' })?.id;
  const systemUser = context.records('systemUsers').insert({ name: 'deploy', username: 'deploy' });
  context.records('assets').insert({ hostname: 'first', ip: '192.0.2.1', platform, nodes: [root.id] });
  const groups = [context.records('groups').insert({ name: 'first' }).id];
  const user = context
    .records('users')
    .insert({ name: 'first', username: 'first', email: 'first@example.com', groups });
  context.records('organisationMembers').insert({ org: context.organisationId, user: user.id });
  const members = { users: [user.id], user_groups: groups, nodes: [root.id], system_users: [systemUser.id] };
  context.records('assetPermissions').insert({ name: 'first', ...members });
  const organisations = organisationsOf(context, user.id);
  const agent = 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0 Safari/537.36';
  context
    .records('loginLogs')
    .insert({ username: 'first', organisations, type: 'W', user_agent: agent, backend: 'Password' });
  context
    .records('commands')
    .insert({ input: 'true', system_user: 'deploy', output: 'A line of output.\r\n'.repeat(5) });
}

interface Ids {
  userIds: string[];
  assetIds: string[];
}

function addInventory(load: BulkLoad, dice: Dice, estate: Estate, root: { key: string; full_value: string }): Ids {
  const child = (
    parent: typeof root,
    number: number,
    value: string,
    children: number,
  ): Record<string, string | number> & typeof root & { id: string } => {
    const key = `${parent.key}:${number + 1}`;
    const place = { key, prefix: `${key}:`, parent_key: parent.key, full_value: `${parent.full_value}/${value}` };
    return { id: dice.uuid(), value, last_child_number: children, ...place };
  };
  const many = <Item>(length: number, make: (index: number) => Item): Item[] =>
    Array.from({ length }, (_, index) => make(index));
  const regions = many(estate.assets / ASSETS_PER_REGION, (index) => child(root, index, `region-${index}`, SITES));
  const sites = regions.flatMap((region) => many(SITES, (index) => child(region, index, `site-${index}`, RACKS)));
  const racks = sites.flatMap((site) => many(RACKS, (index) => child(site, index, `rack-${index}`, 0)));
  const nodes = [...regions, ...sites, ...racks];
  load.add('nodes', nodes.length, (index) => nodes[index] ?? {});

  const assetIds = many(estate.assets, () => dice.uuid());
  load.add('assets', estate.assets, (index) => ({
    id: assetIds[index] ?? '',
    hostname: hostname(index),
    ip: address(index),
  }));
  load.add('node_assets', estate.assets, (index) => {
    const rack = (index % regions.length) * SITES * RACKS + dice.below(SITES * RACKS);
    return { asset: assetIds[index] ?? '', node: racks[rack]?.id ?? '' };
  });

  const userIds = many(estate.users, () => dice.uuid());
  const groupIds = many(estate.users / 25, () => dice.uuid());
  load.add('users', estate.users, (index) => ({
    id: userIds[index] ?? '',
    name: `User ${padded(index, 5)}`,
    username: username(index),
    email: `${username(index)}@example.com`,
  }));
  load.add('organisation_members', estate.users, (index) => ({ id: dice.uuid(), user: userIds[index] ?? '' }));
  load.add('groups', groupIds.length, (index) => ({ id: groupIds[index] ?? '', name: `group-${index}` }));
  load.add('group_members', estate.users * 2, (index) => ({
    user: userIds[index >> 1] ?? '',
    usergroup: groupIds[index % groupIds.length] ?? '',
  }));

  const ruleIds = many(groupIds.length * 10, () => dice.uuid());
  const link = (table: string, other: () => Record<string, string>): void =>
    load.add(table, ruleIds.length, (index) => ({ assetpermission: ruleIds[index] ?? '', ...other() }));
  load.add('asset_permissions', ruleIds.length, (index) => ({ id: ruleIds[index] ?? '', name: `grant-${index}` }));
  const level = (roll: number): typeof nodes => (roll < 2 ? regions : roll < 40 ? sites : racks);
  link('asset_permission_nodes', () => ({ node: dice.pick(level(dice.below(100))).id }));
  link('asset_permission_groups', () => ({ usergroup: dice.pick(groupIds) }));
  link('asset_permission_users', () => ({ user: dice.pick(userIds) }));
  link('asset_permission_system_users', () => ({}));
  estate.regionIds = regions.map(({ id }) => id);
  estate.someAssetIds = many(100, () => dice.pick(assetIds));
  return { userIds, assetIds };
}

function addHistory(load: BulkLoad, dice: Dice, { entries, builtAt, users, assets, scale }: Estate, ids: Ids): void {
  const person = (index: number): UserValues => ({
    user: `User ${padded(index, 5)}`,
    username: username(index),
    user_id: ids.userIds[index] ?? '',
  });
  const time = (index: number): number => builtAt - Math.round((1 - index / entries) * HISTORY_DAYS * DAY);
  load.add('login_logs', entries, (index) => {
    const user = dice.below(users);
    const roll = dice.below(100);
    return {
      id: dice.uuid(),
      // One attempt in a hundred is for a name that nobody has, which the organisation must not see.
      ...(roll === 0 ? { username: `guess${dice.below(500)}`, organisations: '{}' } : person(user)),
      ip: address(0x800000 + user * 3 + dice.below(3)),
      city: dice.pick(CITIES),
      type: roll % 3 ? 'W' : 'T',
      status: roll < 5 ? 0 : 1,
      datetime: time(index),
    };
  });
  let session: StoredRow = {};
  load.add('commands', entries, (index) => {
    if (index % 20 === 0) {
      const user = dice.below(users);
      const id = dice.uuid();
      const asset = dice.below(assets);
      session = { session: id, ...person(user), asset: hostname(asset), asset_id: ids.assetIds[asset] ?? '' };
    }
    const input = dice.pick(COMMANDS).replace('$', serviceName(dice.below(SERVICES * scale)));
    return { id: dice.uuid(), ...session, input, risk_level: input.startsWith('rm') ? 5 : 0, timestamp: time(index) };
  });
}

function build(folder: string, scale: number, format: string): Estate {
  const sizes = {
    assets: Math.round(60_000 * scale),
    users: Math.round(5000 * scale),
    entries: Math.round(1e6 * scale),
  };
  const estate: Estate = {
    folder,
    scale,
    format,
    builtAt: Date.now(),
    password: randomPassword(),
    ...sizes,
    regionIds: [],
    someAssetIds: [],
  };
  const services = createServices(openDataFolder(folder));
  const root = asSystem(services, (context) => {
    install(context, estate.password);
    prepareDomains(context);
    addPatterns(context);
    context.records('nodes').set(rootNodeOf(context), { last_child_number: sizes.assets / ASSETS_PER_REGION });
    return rootNodeOf(context);
  });
  const { file } = services.database;
  // The start has queued a look for waiting mail.
  void services.background.stop();
  // The rows that follow bypass the trail, so the estate passes for an earlier release's, and is sealed as one.
  services.database.run(sql`delete from trail_entries`);
  services.database.run(sql`update key_check set sealed = ${services.vault.seal(BEFORE_TRAIL)}`);
  rmSync(join(folder, HEAD_FILE));
  services.database.close();
  const load = new BulkLoad(file);
  const dice = new Dice(1);
  addHistory(load, dice, estate, addInventory(load, dice, estate, root));
  load.finish();
  const storage = openDataFolder(folder);
  storage.database.runScript(UNGUARDED);
  const sealed = createServices(storage);
  // Or the day's verification would begin in the middle of some other measurement.
  const report = verifyTrail(sealed.database, factsOf(sealed));
  if (report.faultCount > 0) throw new Error(`The estate's audit trail has faults: ${JSON.stringify(report.faults)}`);
  asSystem(sealed, (context) => keepOutcome(context, report));
  sealed.database.close();
  return estate;
}

/** Reuses the estate in the folder, unless it has another size or format, or its history no longer reaches today. */
export function prepareEstate(folder: string, scale: number): Estate {
  const file = join(folder, DESCRIPTION_FILE);
  const format = createHash('sha256').update(MIGRATIONS.join()).digest('hex');
  if (existsSync(file)) {
    const found = JSON.parse(readFileSync(file, 'utf8')) as Estate;
    if (found.scale === scale && found.format === format && Date.now() - found.builtAt < DAY)
      return { ...found, folder };
    rmSync(folder, { recursive: true });
  }
  mkdirSync(folder, { recursive: true });
  if (readdirSync(folder).length > 0) throw new Error(`${folder} holds something other than an estate.`);
  // Marks the folder as ours, should the build be cut short.
  writeFileSync(file, '{}');
  console.error(`Building the estate in ${folder}.`);
  const estate = build(folder, scale, format);
  writeFileSync(file, JSON.stringify(estate));
  return estate;
}
