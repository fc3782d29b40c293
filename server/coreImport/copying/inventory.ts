import { lineageOf } from '@contract/access/snapshot';
import type { RowOf } from '@contract/endpoints';
import { moveNode } from '../../domains/assets/nodeOperations';
import { rootNodeOf } from '../../domains/assets/nodePaths';
import { asSets } from '../../engine/records/sets';
import type { Context } from '../../engine/requests/context';
import { partsOf } from '../../engine/requests/longAnswers';
import type { CoreOrganisation, CoreData } from '../reading/coreData';
import type { Copier } from './copier';
import { named, origins, pick, underFreeName, withoutSlashes } from './fields';
import type { Kind, Subject } from './tally';

const ASSETS_A_STEP = 2000;

const ASSET_DETAILS = [
  'public_ip',
  'number',
  'comment',
  'admin_user',
  'vendor',
  'model',
  'sn',
  'cpu_model',
  'cpu_count',
  'cpu_cores',
  'cpu_vcpus',
  'memory',
  'disk_total',
  'disk_info',
  'os',
  'os_version',
  'os_arch',
  'hostname_raw',
] as const;

/** One organisation on its way. */
export interface Site {
  home: Context;
  source: CoreOrganisation;
  copier: Copier;
  subjectOf(this: void, kind: Kind, id: string, name: string): Subject;
}

/** A platform grants nothing, so one of the same name serves. */
export function copyPlatforms(context: Context, { platforms }: CoreData, copier: Copier): void {
  for (const row of platforms) {
    const subject: Subject = { kind: 'platforms', id: String(row.id), name: row.name };
    const name = row.name.replace(/[^\p{L}\d_-]+/gu, '-');
    const isCopied = copier.ledger.get('platforms', subject.id)?.given.name !== undefined;
    const namesake = isCopied ? undefined : context.records('platforms').named({ name });
    if (namesake) copier.match(subject, namesake.id);
    else
      copier.copy(
        context,
        subject,
        { ...pick(row, 'base', 'charset', 'meta', 'comment'), name },
        { optional: ['charset'] },
      );
  }
}

export function copyNodes({ home, source, copier, subjectOf }: Site): void {
  const [root, ...others] = source.nodes;
  if (!root) return;
  copier.match(subjectOf('nodes', root.id, root.full_value), rootNodeOf(home).id);
  const byKey = new Map(source.nodes.map((node) => [node.key, node]));
  const nodes = home.records('nodes');
  for (const row of others) {
    const subject: Subject = { kind: 'nodes', id: row.id, name: row.full_value };
    const above = byKey.get(lineageOf(row.key).findLast((key) => key !== row.key && byKey.has(key)) ?? '');
    const parent = above && nodes.find(copier.ledger.localId('nodes', above.id) ?? '');
    if (!above || !parent) {
      copier.tally.leaveOut(subject, 'The node above it is not here');
      continue;
    }
    const value = withoutSlashes(row.value);
    copier.copy(
      home,
      subject,
      { value },
      { initial: { parent_key: parent.key }, substitutes: underFreeName('value', value) },
    );
    const node = nodes.find(copier.ledger.localId('nodes', row.id) ?? '');
    if (node) copier.follow(home, 'place', subject, above.id, () => moveNode(node, parent, home));
  }
}

export function copyLabels({ home, source, copier, subjectOf }: Site): void {
  for (const row of source.labels) {
    const { id, name, value } = row;
    const subject = subjectOf('labels', id, `${name}:${value}`);
    const twin = home.records('labels').named({ name, value });
    if (twin && twin.id !== id && !copier.ledger.get('labels', id)?.given.name) copier.match(subject, twin.id);
    else copier.copy(home, subject, pick(row, 'name', 'value', 'is_active', 'comment'), { initial: origins(row) });
  }
}

/** Returns the domains that have lost every gateway on the way. */
export function copyDomains({ home, source, copier, subjectOf }: Site): Set<string> {
  for (const row of source.domains)
    copier.copy(home, subjectOf('domains', row.id, row.name), pick(row, 'name', 'comment'), named(row));
  const needed = new Set<string>();
  const served = new Set<string>();
  for (const row of source.gateways) {
    const fields = pick(
      row,
      'name',
      'ip',
      'port',
      'protocol',
      'domain',
      'username',
      'password',
      'private_key',
      'is_active',
      'comment',
    );
    const mending = { ...named(row), optional: ['comment', 'password', 'private_key'] };
    const subject = subjectOf('gateways', row.id, row.name);
    const hasCome = copier.copy(home, subject, fields, mending);
    if (hasCome && row.password === undefined)
      copier.tally.note(subject, 'The core shows no secrets of a gateway that is switched off');
    if (row.is_active) (hasCome ? served : needed).add(row.domain);
  }
  return new Set([...needed].filter((domain) => !served.has(domain)));
}

export function copyAssets(
  site: Site,
  { platforms }: CoreData,
  cutOff: ReadonlySet<string>,
  showProgress: (line: string) => void,
): void {
  const { home, source, copier, subjectOf } = site;
  const platformIds = new Map(platforms.map(({ id, name }) => [name, String(id)]));
  const copyAsset = (row: RowOf<'assets'>): void => {
    const subject = subjectOf('assets', row.id, row.hostname);
    // It would be dialled directly, where its address may be another machine's.
    const isCutOff = row.is_active && cutOff.has(row.domain ?? '');
    if (isCutOff) copier.tally.note(subject, 'Deactivated, since no gateway of its domain could come');
    const fields = {
      ...pick(row, 'hostname', 'ip', 'protocols', 'domain', 'nodes', 'labels', ...ASSET_DETAILS),
      platform: platformIds.get(row.platform) ?? '',
      is_active: row.is_active && !isCutOff,
    };
    copier.copy(home, subject, fields, {
      initial: { ...origins(row), ...pick(row, 'connectivity', 'date_verified') },
      optional: ASSET_DETAILS,
      substitutes: underFreeName('hostname', row.hostname),
    });
  };
  let done = 0;
  for (const rows of partsOf(source.assets, ASSETS_A_STEP)) {
    asSets(() => rows.forEach(copyAsset));
    done += rows.length;
    if (done < source.assets.length) showProgress(`  ${done} of ${source.assets.length} assets`);
  }
}
