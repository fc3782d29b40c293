import { randomUUID } from 'node:crypto';
import type { SeenSecret } from '@contract/identity/leaving';
import { formatWireTime } from '@contract/time/datetime';
import { generateKeyPair } from '../../adapters/sshKeys';
import type { Stored } from '../../engine/models/tables';
import { isIn } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { invalidField } from '../../engine/requests/errors';
import { Secret } from '../../storage/vault';
import { isAccountName } from '../hosts/accountScripts';
import { isUnixLike } from '../hosts/connect';
import { runViews } from '../plans/executions';
import { type Claim, claimOfApplicationLink, claimOfAssetLink } from '../secrets/claims';
import { SERVER_WIDE_TYPES } from '../secrets/machines';
import { isOwn } from '../secrets/models';
import { secretsOf } from '../secrets/resolve';
import type { Sighting } from '../secrets/sightings';
import { findAccount, versionsOf } from '../secrets/store';
import type { Case } from './models';
import { administered } from './reach';

/** One export can hold every host, which is work for a plan over its nodes. */
const MOST_LISTED = 500;

type Seen = Pick<Sighting, 'kind' | 'record' | 'name' | 'time'> & { how: SeenSecret['how']; home: Context };

/** Where a secret is, and whether a plan can change it there. */
interface Place {
  claim: Claim;
  target: string;
  systemUser: string;
  canRotate: boolean;
}

function placeOf({ kind, record, home }: Seen): Place | undefined {
  if (kind === 'accounts') {
    const link = home.lookup(kind, record);
    const asset = link && home.lookup('assets', link.asset);
    const claim = link && claimOfAssetLink(link, home);
    if (!link || !asset || !claim) return undefined;
    const { machine, username } = claim.account;
    const canRotate =
      asset.is_active && isUnixLike(asset, home) && machine.protocol === 'ssh' && isAccountName(username);
    return { claim, target: asset.id, systemUser: link.systemuser, canRotate };
  }
  const link = kind === 'applicationAccounts' ? home.lookup(kind, record) : undefined;
  const claim = link && claimOfApplicationLink(link, home);
  if (!link || !claim) return undefined;
  const canRotate = SERVER_WIDE_TYPES.includes(home.lookup('applications', link.app)?.type ?? '');
  return { claim, target: link.app, systemUser: link.systemuser, canRotate };
}

/** Whether, at that time, the account still had a secret of its system user's. */
function hadSharedSecret({ claim }: Place, { time, home }: Seen): boolean {
  const account = findAccount(home, claim.account);
  const own = (account ? versionsOf(home, account) : []).filter((each) => isOwn(each) && each.date_created <= time);
  return claim.shared.some(({ kind }) => !own.some((version) => version.kind === kind));
}

/** Whoever saw a system user's own secret on one account knows it for the others too. */
function sharing(sightings: readonly Seen[], known: ReadonlySet<string>): Seen[] {
  const latest = new Map<string, Seen>();
  for (const seen of sightings) {
    const place = placeOf(seen);
    if (place && !latest.has(place.systemUser) && hadSharedSecret(place, seen)) latest.set(place.systemUser, seen);
  }
  const others = [...latest].flatMap(([systemuser, seen]) =>
    seen.home
      .recordsOf(seen.home.modelOf(seen.kind))
      .ids({ systemuser })
      .filter((record) => !known.has(record))
      .map((record): Seen => ({ ...seen, record, name: '', how: 'shared' })),
  );
  // Those that will not be listed are counted unexamined.
  return others.filter((other, index) => {
    const place = index < MOST_LISTED ? placeOf(other) : undefined;
    return !place || hadSharedSecret(place, other);
  });
}

function seenBy(user: string, context: Context): { listed: Seen[]; count: number } {
  const parts = administered(context).map((home) => {
    const records = home.records('secretSightings');
    const known = new Set(home.services.database.column(records.select('record', { user })).map(String));
    const direct = records.all({ user }, { order: '-time', limit: MOST_LISTED }).map((seen) => ({ ...seen, home }));
    const shared = sharing(direct, known);
    return { listed: [...direct, ...shared], count: known.size + shared.length };
  });
  return {
    listed: parts.flatMap(({ listed }) => listed).slice(0, MOST_LISTED),
    count: parts.reduce((sum, { count }) => sum + count, 0),
  };
}

function stateOf(seen: Seen, place: Place | undefined, change?: Stored<'planSubtasks'>): SeenSecret['state'] {
  if (!place) return 'byHand';
  if (change?.date_finished === null) return 'rotating';
  const secrets = secretsOf(seen.home, place.claim);
  // A new secret of the system user's proves nothing of the host.
  const isNew = secrets.every(({ version }) => version && isOwn(version) && version.date_created > seen.time);
  if (secrets.length === 0) return 'byHand';
  if (!isNew) return place.canRotate ? 'exposed' : 'byHand';
  return secrets.some(({ kind }) => kind === 'private_key') ? 'keyReplaced' : 'rotated';
}

/** The latest of the runs' changes, by target and username. */
function changesIn(runs: readonly string[], context: Context): Map<string, Stored<'planSubtasks'>> {
  const changes = administered(context).flatMap((home) =>
    home.records('planSubtasks').all(isIn('execution', runs), { order: 'rowid' }),
  );
  return new Map(changes.map((change) => [`${change.target} ${change.username}`, change]));
}

function examine(
  user: string,
  runs: readonly string[],
  context: Context,
): { count: number; found: { seen: Seen; place?: Place; row: SeenSecret }[] } {
  const { listed, count } = seenBy(user, context);
  const changes = changesIn(runs, context);
  const found = listed.map((seen) => {
    const place = placeOf(seen);
    const account = place?.claim.account;
    const change = changes.get(`${place?.target} ${account?.username}`);
    const state = stateOf(seen, place, change);
    const row = {
      id: seen.record,
      name: account ? `${account.username}@${account.machine.name}` : seen.name || context.t('leaving.deletedAccount'),
      how: seen.how,
      date_seen: formatWireTime(seen.time, context.request.zone),
      state,
      cause: state === 'exposed' ? (change?.reason ?? '') : '',
    };
    return { seen, place, row };
  });
  return { count, found };
}

export function seenSecrets(
  user: string,
  runs: readonly string[],
  context: Context,
): { secrets: SeenSecret[]; secret_count: number } {
  const { found, count } = examine(user, runs, context);
  return { secrets: found.map(({ row }) => row), secret_count: count };
}

interface Batch {
  seen: Seen;
  place: Place;
  kinds: string[];
  targets: Set<string>;
}

/** Returns the id of the run. The plan stays, with its log and its retries. */
function runPlan({ seen: { kind, home }, place, kinds, targets }: Batch, leaver: string): string {
  const { username } = place.claim.account;
  const name = `${home.t('leaving.planName', { name: leaver.slice(0, 40), username })} ${randomUUID().slice(0, 8)}`;
  const shared = { name, is_periodic: false, password_strategy: 'random_all' } as const;
  if (kind !== 'accounts') {
    const type = home.records('applications').get(place.target).type as Stored<'appPlans'>['type'];
    const plan = home
      .records('appPlans')
      .create({ ...shared, type, apps: [...targets], system_users: [place.systemUser] });
    return home.recordsOf(runViews.appPlans).create({ plan: plan.id }).id;
  }
  const hasKey = kinds.includes('private_key');
  const plan = home
    .records('assetPlans')
    .create({
      ...shared,
      username,
      assets: [...targets],
      is_password: kinds.includes('password'),
      is_ssh_key: hasKey,
      ssh_key_strategy: 'set_jms',
      private_key: hasKey ? Secret.of(generateKeyPair('gatehouse').private) : null,
    });
  return home.recordsOf(runViews.assetPlans).create({ plan: plan.id }).id;
}

/** One plan for each system user, username and set of secrets. */
export function rotate(record: Case, ids: readonly string[], context: Context): void {
  const found = new Map(examine(record.user, record.runs, context).found.map((each) => [each.row.id, each]));
  const batches = new Map<string, Batch>();
  for (const id of ids) {
    const { seen, place, row } = found.get(id) ?? {};
    if (!seen || !place || row?.state !== 'exposed')
      throw invalidField('secrets', context.t('leaving.cannotRotate', { name: row?.name ?? id }));
    const kinds = secretsOf(seen.home, place.claim).map(({ kind }) => kind);
    const key = [place.systemUser, place.claim.account.username, ...kinds].join(' ');
    const batch = batches.get(key) ?? { seen, place, kinds, targets: new Set() };
    batch.targets.add(place.target);
    batches.set(key, batch);
  }
  const runs = [...batches.values()].map((batch) => runPlan(batch, record.username));
  context.records('offboardings').set(record, { runs: [...record.runs, ...runs] });
}
