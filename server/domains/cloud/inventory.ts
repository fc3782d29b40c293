import { isIpAddress, matchesAddress } from '@contract/access/addresses';
import type { CloudInstance } from '../../adapters/ec2';
import type { Context } from '../../engine/requests/context';
import { now } from '../../engine/fields/common';
import type { Stored, Values } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import type { InstanceState } from './results';
import type { SyncTask } from './tasks';

type Asset = Stored<'assets'>;

/** Leaves room in a hostname for the address and the instance's id. */
const LONGEST_NAME = 80;

function addressOf({ privateAddresses, publicAddress }: CloudInstance, task: SyncTask): string | undefined {
  const segments = task.ip_network_segment_group;
  return [...privateAddresses, publicAddress ?? '']
    .filter(isIpAddress)
    .find((address) => segments.length === 0 || matchesAddress(segments, address));
}

function hostnameOf({ id, name }: CloudInstance, ip: string, task: SyncTask): string {
  const base = Array.from(name.replace(/\p{C}/gu, '')).slice(0, LONGEST_NAME).join('').trim() || id;
  return task.hostname_strategy === 'instance_name' ? base : `${base}-${ip.split(/[.:]/).slice(-2).join('.')}`;
}

/** The asset that any task has made for the instance, else one of its name and address that belongs to no other. */
function findAsset(context: Context, { id }: CloudInstance, hostname: string, ip: string): Asset | undefined {
  const instances = context.records('cloudInstances');
  const linked = instances.first(sql`instance_id = ${id} and asset is not null`)?.asset;
  if (linked) return context.records('assets').find(linked);
  const same = context.records('assets').named({ hostname, ip });
  return same && !instances.first({ asset: same.id }) ? same : undefined;
}

function storeAsset(context: Context, task: SyncTask, instance: CloudInstance, ip: string): [InstanceState, Asset?] {
  const assets = context.records('assets');
  const wanted = hostnameOf(instance, ip, task);
  const existing = findAsset(context, instance, wanted, ip);
  if (existing && !task.is_always_update) return ['sync', existing];
  // The instances of a scaling group all have one name.
  const hostname = [wanted, `${wanted}-${instance.id}`].find((name) =>
    [undefined, existing?.id].includes(assets.first(assets.hasNames({ hostname: name }))?.id),
  );
  if (!hostname) return ['unsync', existing];
  const { publicAddress, isWindows } = instance;
  const values: Values<'assets'> = {
    hostname,
    ip,
    public_ip: publicAddress && isIpAddress(publicAddress) ? publicAddress : null,
    platform: context.records('platforms').first({ name: isWindows ? 'Windows' : 'Linux' })?.id,
    // A task that names no admin user leaves an asset's own alone.
    admin_user: (isWindows ? task.windows_admin_user : task.unix_admin_user) ?? undefined,
  };
  if (existing) return ['sync', assets.update(existing, values)];
  return ['new', assets.create({ ...values, protocols: task.protocols, nodes: task.node ? [task.node] : [] })];
}

/** Brings one listed instance into the inventory. `subject` names it in the log. */
export function takeInstance(
  context: Context,
  task: SyncTask,
  region: string,
  instance: CloudInstance,
): { status: InstanceState; subject: string; hasAddress: boolean } {
  const instances = context.records('cloudInstances');
  const ip = addressOf(instance, task);
  const [status, asset]: [InstanceState, Asset?] = ip ? storeAsset(context, task, instance, ip) : ['unsync'];
  const key = { task: task.id, instance_id: instance.id };
  const values = { region, account: task.account, status, asset: asset?.id, date_sync: now(context) };
  const known = instances.first(key);
  if (known) instances.set(known, values);
  else instances.insert({ ...key, ...values });
  return { status, subject: `${instance.id} ${asset?.hostname ?? instance.name}`, hasAddress: ip !== undefined };
}

/** Only for a listing that was whole. It marks the instances that were not in it, and deletes no asset. */
export function releaseMissing(context: Context, task: SyncTask, listed: ReadonlySet<string>): string[] {
  const instances = context.records('cloudInstances');
  const released: string[] = [];
  for (const known of instances.all({ task: task.id, account: task.account })) {
    if (listed.has(known.instance_id) || !task.regions.includes(known.region)) continue;
    if (!known.asset) instances.erase({ id: known.id });
    else if (known.status !== 'released') {
      instances.set(known, { status: 'released', date_sync: now(context) });
      released.push(`${known.instance_id} ${context.describe('assets', known.asset)}`);
    }
  }
  return released;
}

export function removeReleasedAssets(context: Context, task: SyncTask): void {
  const instances = context.records('cloudInstances');
  for (const { id, asset: assetId } of instances.all({ task: task.id, status: 'released' })) {
    const asset = context.records('assets').find(assetId ?? '');
    if (asset) context.records('assets').remove(asset);
    instances.erase({ id });
  }
}
