import type { Duty, Holding, OffboardingPreview } from '@contract/identity/leaving';
import type { Stored } from '../../engine/models/tables';
import { actorName, logOperation } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { invalidField, refusal } from '../../engine/requests/errors';
import { recheckSoon } from '../../engine/work/system';
import { sql } from '../../storage/sql';
import { allUsers } from '../common/beyondScope';
import { keepAdminsOnChange } from '../identity/lastAdmin';
import { dropLinks, rolesOf } from '../identity/membership';
import { fingerprintsEverOf } from '../identity/publicKeys';
import { BUILT_IN_ADMIN, isValid, type User } from '../identity/userState';
import { organisationName } from '../tickets/tickets';
import { accessIn, accessOfAccount, type Removal } from './access';
import { dutiesIn, handOver } from './duties';
import type { Case, KeptHolding } from './models';
import { administered, countOtherOrganisations } from './reach';
import { seenSecrets } from './secrets';

interface Part {
  home: Context;
  removals: Removal[];
  duties: Duty[];
}

interface Plan {
  parts: Part[];
  own: Removal[];
  successor?: User;
}

const nameOf = (home: Context): string => organisationName({ org_id: home.organisationId }, home);

function kept(items: readonly (Removal | Duty)[], home?: Context): KeptHolding[] {
  const place = { org: home?.organisationId ?? '', organisation: home ? nameOf(home) : '' };
  return items.map(({ kind, name }) => ({ kind, name, ...place }));
}

export const shown = (items: readonly KeptHolding[]): Holding[] =>
  items.map(({ kind, name, organisation }) => ({ kind, name, organisation }));

const removedBy = ({ own, parts }: Plan): KeptHolding[] => [
  ...kept(own),
  ...parts.flatMap(({ removals, home }) => kept(removals, home)),
];

const handedOverBy = ({ parts }: Plan): KeptHolding[] => parts.flatMap(({ duties, home }) => kept(duties, home));

function successorFor(user: User, id: string, parts: readonly Part[], context: Context): User | undefined {
  const { t, caller } = context;
  const homes = parts.filter(({ duties }) => duties.length > 0).map(({ home }) => home);
  if (!id && homes.length === 0) return undefined;
  if (!id) throw invalidField('successor', t('leaving.needsSuccessor', { name: user.username }));
  const successor = (caller.role === 'Admin' ? allUsers(context) : context.records('users')).find(id);
  if (!successor || successor.id === user.id || !isValid(successor, context))
    throw invalidField('successor', t('leaving.unfitSuccessor'));
  // System admins and auditors belong to every organisation without being listed in it.
  const foreign = homes.find((home) => successor.role === 'User' && rolesOf(home, successor.id).length === 0);
  if (foreign)
    throw invalidField('successor', t('leaving.outsider', { name: successor.username, organisation: nameOf(foreign) }));
  return successor;
}

/** Only reads, and refuses whatever offboarding would. */
function planFor(user: User, successorId: string, context: Context): Plan {
  if (user.id === context.caller.id) throw refusal(400, 'own_account', context.t('leaving.ownAccount'));
  if (user.username.toLowerCase() === BUILT_IN_ADMIN) throw refusal(400, 'built_in', context.t('leaving.builtIn'));
  keepAdminsOnChange(user, { ...user, is_active: false }, context);
  const parts = administered(context).map((home) => ({
    home,
    removals: accessIn(user, home),
    duties: dutiesIn(user.id, home),
  }));
  return { parts, own: accessOfAccount(user, context), successor: successorFor(user, successorId, parts, context) };
}

/** Last uses outlive the cleaning of sessions. */
function hostsReachedBy(user: User, home: Context): Pick<Stored<'assets'>, 'id' | 'hostname'>[] {
  const used = home.records('lastUses').select('asset', { user: user.id });
  const logged = home.records('sessions').select('asset_id', { user_id: user.id, is_success: true });
  const reached = home.records('assets').from(sql`assets.id in (${used} union ${logged})`);
  return home.services.database
    .all(sql`select id, hostname ${reached} order by hostname`)
    .map(({ id, hostname }) => ({ id: String(id), hostname: String(hostname) }));
}

export function previewOffboarding(user: User, successorId: string, context: Context): OffboardingPreview {
  const plan = planFor(user, successorId, context);
  return {
    removed: shown(removedBy(plan)),
    handed_over: shown(handedOverBy(plan)),
    ...seenSecrets(user.id, [], context),
    hosts: plan.parts.flatMap(({ home }) => hostsReachedBy(user, home).map(({ hostname }) => hostname)),
    other_organisations: countOtherOrganisations(user.id, context),
  };
}

/** A second offboarding of one person adds to the record of the first. */
function storeCase(user: User, plan: Plan, context: Context): Case {
  const cases = context.records('offboardings');
  const earlier = cases.first({ user: user.id });
  const values = {
    user_display: context.describe('users', user.id),
    username: user.username,
    successor_display: plan.successor ? context.describe('users', plan.successor.id) : earlier?.successor_display,
    fingerprints: fingerprintsEverOf(context, user.id),
    removed: [...(earlier?.removed ?? []), ...removedBy(plan)],
    handed_over: [...(earlier?.handed_over ?? []), ...handedOverBy(plan)],
    other_organisations: countOtherOrganisations(user.id, context),
    language: context.request.language,
    created_by: actorName(context),
    date_created: context.request.time,
  };
  if (!earlier) return cases.insert({ user: user.id, runs: [], ...values });
  cases.set(earlier, values);
  return cases.get(earlier.id);
}

function queueHosts(user: User, offboarding: string, home: Context): void {
  const hosts = home.records('offboardingHosts');
  const due = { state: 'waiting', failures: 0, date_checked: null, date_next: home.request.time } as const;
  hosts.setAll({ offboarding }, due);
  const known = new Set(home.services.database.column(hosts.select('asset', { offboarding })));
  for (const { id: asset, hostname: name } of hostsReachedBy(user, home)) {
    if (!known.has(asset)) hosts.insert({ offboarding, asset, name, findings: [], ...due });
  }
}

export function logOnLeaver(context: Context, userId: string, field: string, text: string): void {
  const user = context.lookup('users', userId);
  if (user) logOperation(context, context.modelOf('users'), 'update', user, { [field]: { old: '', new: text } });
}

/** All that Gatehouse itself holds goes in this one transaction. The hosts are only queued. */
export function offboard(user: User, successorId: string, context: Context): Case {
  const plan = planFor(user, successorId, context);
  const record = storeCase(user, plan, context);
  context.records('users').update(user, { is_active: false });
  logOnLeaver(context, user.id, 'deactivation_cause', context.t('leaving.offboarded'));
  for (const { home, removals, duties } of plan.parts) {
    if (plan.successor && duties.length > 0) handOver(user.id, plan.successor.id, home);
    for (const { remove } of removals) remove?.();
    queueHosts(user, record.id, home);
  }
  for (const { remove } of plan.own) remove?.();
  // Any list of people that neither a removal nor a duty has covered. With their system role, they would stay on some.
  const demoted = allUsers(context).get(user.id);
  for (const { home } of plan.parts) dropLinks(home, [demoted]);
  recheckSoon(context);
  return record;
}
