import { randomUUID } from 'node:crypto';
import { flagsOf } from '@contract/access/grants';
import type { EmergencyOffer } from '@contract/endpoints/emergency';
import { maskCredentials } from '@contract/sessions/maskCredentials';
import { formatWireTime } from '@contract/time/datetime';
import { text } from '../../engine/fields/scalars';
import { equals } from '../../engine/queries/conditions';
import { parseBody } from '../../engine/records/input';
import { actorName } from '../../engine/records/operationLog';
import type { Context } from '../../engine/requests/context';
import { invalidField, notFound, refusal } from '../../engine/requests/errors';
import { defineOperation, Reply, type Route } from '../../engine/requests/route';
import { signedIn } from '../../engine/requests/rules';
import { recheckSoon } from '../../engine/work/system';
import { sql } from '../../storage/sql';
import { ownersOfNode } from '../assets/owners';
import { raiseEmergency } from '../common/alerts';
import { allUsers, referenced } from '../common/beyondScope';
import { countFailure, refuseWhenLockedOut } from '../identity/lockout';
import { authenticatorOf, isValid } from '../identity/userState';
import { assetsOfRules } from '../permissions/grantedAccess';
import { acceptCode } from '../signIn/mfa';
import { type Access, isRunning } from './accesses';
import { type EmergencyRule, hostsText, isEmpty, rulesNamingCaller, systemUsersText } from './rules';

const LONGEST_NAME = 128;

const takingFields = { reason: text({ required: true, max: 1000 }), mfa_code: text({ required: true, max: 32 }) };

function heldUnder({ id, org_id }: EmergencyRule, context: Context): Access | undefined {
  const accesses = context.within(org_id).records('emergencyAccesses');
  return accesses.all({ user_id: context.caller.id, rule_id: id }).find((access) => isRunning(access, context));
}

function offerOf(rule: EmergencyRule, context: Context): EmergencyOffer {
  const { id, name, minutes, comment } = rule;
  const held = heldUnder(rule, context);
  return {
    id,
    name,
    minutes,
    comment,
    org_name: context.describe('organisations', rule.org_id),
    hosts: hostsText(rule, context),
    system_users_display: systemUsersText(rule, context),
    held: held ? { id: held.id, date_expired: formatWireTime(held.date_expired, context.request.zone) } : null,
  };
}

/** The access review and the sessions name a grant, so its name tells what it is and why. */
function grant(
  rule: EmergencyRule,
  { id, reason, user, user_id, date_start, date_expired }: Access,
  home: Context,
): void {
  const name = home.t('emergency.grantName', { number: id.slice(0, 8), reason: reason.replace(/\s+/g, ' ') });
  home
    .records('assetPermissions')
    .create({
      id,
      name: Array.from(name).slice(0, LONGEST_NAME).join('').trim(),
      comment: reason,
      created_by: user,
      users: [user_id],
      assets: rule.assets,
      nodes: rule.nodes,
      system_users: rule.system_users,
      actions: flagsOf(rule.allows_files ? ['connect', 'upload_file', 'download_file'] : ['connect']),
      date_start,
      date_expired,
      is_emergency: true,
    });
}

function ownersOfHosts({ id, user_id }: Access, home: Context): string[] {
  const hosts = sql`select id from assets where ${assetsOfRules(equals('asset_permissions.id', id))}`;
  const nodes = home.records('nodes').all(sql`nodes.id in (select node from node_assets where asset in (${hosts}))`);
  return [...new Set(nodes.flatMap((node) => ownersOfNode(node, home, user_id)))];
}

/** The system admins stand in where the organisation has no other admin. */
function adminsOver({ org_id, user_id }: Access, home: Context): string[] {
  const members = home.records('organisationMembers').all({ org: org_id, role: 'Admin' });
  const own = members
    .map(({ user }) => referenced(home, 'users', user))
    .filter((user) => user.id !== user_id && isValid(user, home));
  return own.length > 0 ? own.map(({ id }) => id) : allUsers(home).ids({ role: 'Admin' });
}

function alert(access: Access, responsible: readonly string[], home: Context): void {
  raiseEmergency(home, responsible, ({ t }) => ({
    subject: t('emergency.taken', { user: access.user, rule: access.rule }),
    facts: [
      [t('emergency.reason'), access.reason],
      [t('emergency.hosts'), access.hosts],
      [t('emergency.systemUsers'), access.system_users],
      [t('emergency.until'), formatWireTime(access.date_expired, 'UTC')],
      [t('alert.organisation'), home.describe('organisations', access.org_id)],
    ],
    link: { path: `/emergency/reviews/${access.id}`, text: t('emergency.openReview') },
  }));
}

function take(rule: EmergencyRule, reason: string, home: Context): Access {
  // In whole seconds, as the API shows times, so that a form which sends them back changes nothing.
  const start = Math.floor(home.request.time / 1000) * 1000;
  const access = home
    .records('emergencyAccesses')
    .create({
      id: randomUUID(),
      user: actorName(home),
      user_id: home.caller.id,
      rule: rule.name,
      rule_id: rule.id,
      reason: maskCredentials(reason),
      hosts: hostsText(rule, home),
      system_users: systemUsersText(rule, home),
      remote_addr: home.request.address,
      date_start: start,
      date_expired: start + rule.minutes * 60_000,
    });
  grant(rule, access, home);
  const owners = ownersOfHosts(access, home);
  for (const user of owners) home.records('emergencyReviewers').insert({ access: access.id, user });
  alert(access, [...adminsOver(access, home), ...owners], home);
  // A connection of theirs that waits for an approver need not wait any longer.
  recheckSoon(home);
  return access;
}

export const takingOperations: Route[] = [
  defineOperation('emergencyOffers', {
    rule: signedIn,
    run: (context) => rulesNamingCaller(context).map((rule) => offerOf(rule, context)),
  }),
  defineOperation('takeEmergencyAccess', {
    rule: signedIn,
    takes: { body: takingFields },
    run(context) {
      const { t, caller } = context;
      const rule = rulesNamingCaller(context).find(({ id }) => id === context.parameter('id'));
      if (!rule) throw notFound(t);
      if (!caller.signIn) throw refusal(400, 'mfa_verify_required', t('mfa.notWithKey'));
      if (isEmpty(rule)) throw refusal(400, 'nothing_to_grant', t('emergency.empty'));
      if (heldUnder(rule, context)) throw refusal(400, 'already_taken', t('emergency.alreadyHeld'));
      const { reason, mfa_code: code } = parseBody(takingFields, context);
      const user = referenced(context, 'users', caller.id);
      const authenticator = authenticatorOf(user, context);
      if (!authenticator) throw invalidField('mfa_code', t('emergency.setUpMfa'));
      refuseWhenLockedOut(context, user.username);
      // A code of its own each time, whatever the settings remember. A wrong one is answered, so that it is counted.
      if (!acceptCode(user, authenticator, code, context)) {
        countFailure(context, user.username);
        return new Reply(400, { mfa_code: [t('emergency.wrongCode')] });
      }
      return { id: take(rule, reason, context.within(rule.org_id)).id };
    },
  }),
];
