import { foldName } from '@contract/text/names';
import { HOST_PROTOCOL_PORTS, HOST_PROTOCOLS, parseProtocolEntry } from '@contract/assets/protocols';
import {
  allOf,
  anyOf,
  commaList,
  type Condition,
  contains,
  equals,
  isIn,
  isSameName,
} from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed, displayOf, organisationFields } from '../../engine/models/derived';
import { invalidField } from '../../engine/requests/errors';
import type { Field } from '../../engine/fields/field';
import { createdAt, createdBy, hostAddress, port, recordName } from '../../engine/fields/common';
import { manyOf, optionalReference, reference } from '../../engine/fields/relations';
import { boolean, choice, datetime, integer, parseBoolean, text } from '../../engine/fields/scalars';
import { list, nullable, transient } from '../../engine/fields/structures';
import { type Change, defineModel } from '../../engine/models/model';
import { defineOperation } from '../../engine/requests/route';
import { admin, everyVerb, signedIn } from '../../engine/requests/rules';
import type { Stored, Values } from '../../engine/models/tables';
import { containsText } from '../../engine/indexes/textIndex';
import { sql } from '../../storage/sql';
import { activityChoices, byActivity } from '../common/activity';
import { acrossCallersOrganisations } from '../common/beyondScope';
import { machineKey, machineOfAsset } from '../secrets/machines';
import { followAsset } from '../secrets/moves';
import { connectivity } from './accounts';
import { linkSoon } from './owedLinks';
import { countUnderNodes, ensureNodePath, listedUnderNode, rootNodeOf, sortUnderNode } from './nodePaths';

const MOST_SUGGESTIONS = 10;

/** What says which machine an asset is, and what that is called. */
const PLACE_FIELDS = ['hostname', 'ip', 'protocols', 'domain'] as const;

const fact = (max: number): Field<string | null> => nullable(text({ max }));

const protocolEntry = text({
  type: 'regex',
  required: true,
  format: { test: (entry) => parseProtocolEntry(entry) !== undefined, message: 'invalid.protocol' },
});

const fields = {
  hostname: recordName(),
  ip: hostAddress({ required: true, filter: true, order: true }),
  platform: reference('platforms', { required: true, by: 'name', onDelete: 'no action' }),
  protocols: list(protocolEntry, { min: 1, max: 4, default: ['ssh/22'] }),
  /** With `port`, the older way to give one protocol. */
  protocol: transient(choice('protocol', HOST_PROTOCOLS, { writeOnly: true, default: 'ssh' })),
  /** Holds the first protocol's port, to sort by. */
  port: port({ writeOnly: true, default: 22, order: true }),
  is_active: boolean({ default: true, filter: true }),
  public_ip: nullable(hostAddress()),
  number: fact(32),
  comment: text(),
  vendor: fact(64),
  model: fact(54),
  sn: fact(128),
  cpu_model: fact(64),
  cpu_count: nullable(integer()),
  cpu_cores: nullable(integer({ order: true })),
  cpu_vcpus: nullable(integer()),
  memory: fact(64),
  disk_total: fact(1024),
  disk_info: fact(1024),
  os: fact(128),
  os_version: fact(16),
  os_arch: fact(16),
  hostname_raw: fact(128),
  domain: optionalReference('domains'),
  admin_user: optionalReference('systemUsers'),
  nodes: manyOf('nodes', { through: 'nodeAssets', own: 'asset', other: 'node', isWrittenLate: true }),
  /** Paths that stand in for `nodes` in an import. */
  nodes_display: transient(list(text())),
  labels: manyOf('labels', { through: 'labelAssets', own: 'asset', other: 'label', isWrittenLate: true }),
  connectivity: connectivity({ filter: true }),
  date_verified: nullable(datetime({ readOnly: true })),
  created_by: createdBy(),
  date_created: createdAt(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    assets: typeof fields;
  }
}

type Asset = Stored<'assets'>;

function cpuSummary({ cpu_model, cpu_count, cpu_cores }: Asset): string {
  return [cpu_model, cpu_count && cpu_cores ? `${cpu_count} × ${cpu_cores}` : ''].filter(Boolean).join(' ');
}

function hardwareSummary(asset: Asset, { t }: Context): string {
  const count = asset.cpu_vcpus ?? (asset.cpu_count ?? 0) * (asset.cpu_cores ?? 1);
  return [count ? t('asset.cores', { count }) : '', asset.memory, asset.disk_total].filter(Boolean).join(' · ');
}

function inNode(nodeId: string, context: Context): Condition {
  const node = context.records('nodes').get(nodeId);
  const { show_current_asset: ownOnly } = context.request.query;
  return ownOnly && parseBoolean(ownOnly, context)
    ? sql`assets.id in (select asset from node_assets where node = ${node.id})`
    : listedUnderNode(node, context);
}

/** Either part of `name:value` may itself hold a colon, so the pair is compared whole. */
function hasLabel(pair: string): Condition {
  return sql`assets.id in (select asset from label_assets join labels on labels.id = label
    where ${foldName(pair)} in (fold_name(labels.name || ':' || labels.value), fold_name(labels.name)))`;
}

function checkAsset({ values, existing, record }: Change<Asset, Values<'assets'>>, context: Context): Values<'assets'> {
  const protocol = values.protocol ?? 'ssh';
  const usesOlderForm = !values.protocols && (values.protocol ?? values.port) !== undefined;
  const protocols = usesOlderForm ? [`${protocol}/${values.port ?? HOST_PROTOCOL_PORTS[protocol]}`] : record.protocols;
  const entries = protocols.map(parseProtocolEntry);
  if (new Set(entries.map((entry) => entry?.name)).size < entries.length)
    throw invalidField('protocols', context.t('asset.protocolTwice'));
  const nodes =
    values.nodes ??
    values.nodes_display?.map((path) => ensureNodePath(context, path).id) ??
    (existing ? undefined : []);
  // An asset in no node would be missing from the tree.
  return { protocols, port: entries[0]?.port, nodes: nodes?.length === 0 ? [rootNodeOf(context).id] : nodes };
}

export const assets = defineModel('assets', {
  scope: 'org',
  fields,
  derived: {
    cpu_info: computed(cpuSummary),
    hardware_info: computed(hardwareSummary),
    activity: activityChoices,
    domain_display: displayOf('domain'),
    admin_user_display: displayOf('admin_user'),
    nodes_display: computed((asset, context) => asset.nodes.map((id) => context.describe('nodes', id))),
    ...organisationFields,
  },
  filters: {
    activity: byActivity('assets'),
    node_id: inNode,
    node: inNode,
    asset_id: (id) => equals('assets.id', id),
    ips: (addresses) => isIn('assets.ip', commaList(addresses)),
    label: hasLabel,
    protocols: (names) =>
      anyOf(
        commaList(names).map((name) => contains('assets.protocols', name.includes('/') ? `"${name}"` : `"${name}/`)),
      ),
    platform__base: (base) => sql`assets.platform in (select id from platforms where base = ${base} collate nocase)`,
    domain_id: (id) => equals('assets.domain', id),
  },
  modifiers: ['show_current_asset'],
  unique: [['hostname']],
  isWrittenLate: true,
  indexes: [['org_id', 'ip']],
  mini: ['hostname', 'ip', 'platform', 'protocols'],
  search: ['hostname', 'ip'],
  textIndex: ['hostname', 'ip'],
  tallyBy: ['is_active'],
  shortcuts([key = '', ...others], context) {
    const { [key]: id = '', show_current_asset: ownOnly } = context.request.query;
    const isSubtree = ['node', 'node_id'].includes(key) && !(ownOnly && parseBoolean(ownOnly, context));
    if (!isSubtree || others.length > 0) return undefined;
    const node = context.records('nodes').get(id);
    return { count: countUnderNodes([node]), positions: sortUnderNode(node) };
  },
  order: 'hostname',
  loggedAs: { name: 'hostname', qualifier: 'ip' },
  describe: ({ hostname, ip }) => `${hostname}(${ip})`,
  rules: everyVerb(admin),
  check: checkAsset,
  saved({ existing, record }, context) {
    if (record.admin_user) linkSoon(context, { systemUsers: [record.admin_user], assets: [record.id] });
    if (!existing || PLACE_FIELDS.every((name) => String(existing[name]) === String(record[name]))) return;
    followAsset(context, existing, record);
    // It may be another machine, which has had no push yet.
    if (machineKey(machineOfAsset(existing)) !== machineKey(machineOfAsset(record)))
      context.records('automaticPushes').erase(sql`account in (select id from accounts where asset = ${record.id})`);
  },
});

/** Lets anyone name a host in a request for access, and shows them no more of it than that needs. */
export const suggestAssets = defineOperation('suggestAssets', {
  rule: signedIn,
  run(context) {
    const { caller, request } = context;
    const term = request.query.search?.trim();
    const own =
      caller.role === 'User'
        ? sql`assets.org_id in (select org from organisation_members where user = ${caller.id})`
        : undefined;
    const named = request.query.oid ?? request.headers['x-jms-org'];
    const records = (named ? context : acrossCallersOrganisations(context)).records('assets');
    const matches = term ? containsText(assets, ['hostname'], term, context) : undefined;
    const picked = request.query.ids ? isIn('assets.id', commaList(request.query.ids)) : undefined;
    // However many longer names hold it.
    const exact = request.query.hostname ? isSameName('assets.hostname', request.query.hostname) : undefined;
    const found = records.all(allOf([own, matches, picked, exact]), { limit: MOST_SUGGESTIONS });
    return found.map(({ id, hostname, protocols }) => ({ id, hostname, protocols }));
  },
});
