import { formatWireTime } from '@contract/time/datetime';
import type { SecretHistory } from '@contract/assets/secrets';
import type { Context } from '../../engine/requests/context';
import type { Model } from '../../engine/models/model';
import { logOperation } from '../../engine/records/operationLog';
import type { AnyRecord, Stored } from '../../engine/models/tables';
import { choiceName } from '../../engine/requests/texts';
import { requireRecentMfa } from '../identity/recentMfa';
import { type Claim, secretsIn } from './claims';
import { isSameSecret, type MachineAccount, type SecretValue, type SecretVersion } from './models';
import { secretOf, secretsOf } from './resolve';
import { type Sighting, storeSightings } from './sightings';
import { findAccount, versionsOf } from './store';

type Entry = SecretValue &
  Pick<SecretVersion, 'state' | 'origin' | 'created_by' | 'date_replaced'> & { date_created: number | null };

const STATE_ORDER: readonly Entry['state'][] = ['current', 'unconfirmed', 'earlier'];

/** Every way of reading a secret passes here. */
export function admitToSecret(context: Context, model: Model, record: AnyRecord): void {
  requireRecentMfa(context);
  logOperation(context.within(record.org_id), model, 'view', record, {});
  const kind = model.tableName as Sighting['kind'];
  const name = context.describe(kind, record.id);
  storeSightings(context.within(record.org_id), { kind, how: 'viewed', ids: [record.id], name });
}

/** One field of the vault's view or export. */
export function revealField(context: Context, claim: Claim | undefined, field: string): string {
  const secret = claim && secretOf(context, claim, field === 'password' ? 'password' : 'private_key');
  return (field === 'public_key' ? secret?.public_key : secret?.value)?.reveal() ?? '';
}

/** Called when a system user is saved. */
export function keepReplacedSecrets(
  context: Context,
  before: Stored<'systemUsers'>,
  after: Stored<'systemUsers'>,
): void {
  const held = (user: Stored<'systemUsers'>): SecretValue[] =>
    secretsIn({ ...user, password: user.password ?? user.token });
  for (const secret of held(before)) {
    if (!held(after).some((kept) => isSameSecret(kept, secret)))
      context.records('replacedSecrets').insert({ ...secret, systemuser: before.id });
  }
}

function present(entries: readonly Entry[], { request }: Context): SecretHistory {
  const timeOf = (time: number | null): string | null => (time === null ? null : formatWireTime(time, request.zone));
  const sorted = entries.toSorted(
    (left, right) =>
      STATE_ORDER.indexOf(left.state) - STATE_ORDER.indexOf(right.state) ||
      (right.date_replaced ?? 0) - (left.date_replaced ?? 0),
  );
  return {
    versions: sorted.map((entry) => ({
      kind: entry.kind,
      secret: entry.value.reveal(),
      passphrase: entry.passphrase?.reveal() ?? '',
      state: entry.state,
      origin: entry.origin,
      origin_display: choiceName(request.language, 'secretOrigin', entry.origin),
      created_by: entry.created_by,
      date_created: timeOf(entry.date_created),
      date_replaced: timeOf(entry.date_replaced),
    })),
  };
}

export const historyOfAccount = (context: Context, account: MachineAccount): SecretHistory =>
  present(versionsOf(context, account), context);

/** The account's versions, with the system user's own secrets, present and past, where it has not kept them itself. */
export function historyOfLink(context: Context, claim: Claim | undefined, systemuser: string): SecretHistory {
  if (!claim) return present([], context);
  const account = findAccount(context, claim.account);
  const inUse = secretsOf(context, claim);
  const replaced = context.records('replacedSecrets').all({ systemuser });
  const entries = (account ? versionsOf(context, account) : []).map((version): Entry => {
    if (version.state !== 'current' || inUse.some((secret) => isSameSecret(secret, version))) return version;
    const edit = replaced.find((secret) => isSameSecret(secret, version));
    return { ...version, state: 'earlier', date_replaced: edit?.date_created ?? null };
  });
  const fromSystemUser = { origin: 'shared', created_by: '', date_created: null } as const;
  for (const secret of inUse) {
    if (entries.some((entry) => entry.state === 'current' && entry.kind === secret.kind)) continue;
    const edit = replaced.find(({ kind }) => kind === secret.kind);
    const since = edit && { date_created: edit.date_created, created_by: edit.created_by };
    entries.push({ ...secret, ...fromSystemUser, ...since, state: 'current', date_replaced: null });
  }
  for (const secret of replaced) {
    if (!entries.some((entry) => isSameSecret(entry, secret)))
      entries.push({ ...secret, ...fromSystemUser, state: 'earlier', date_replaced: secret.date_created });
  }
  return present(entries, context);
}
