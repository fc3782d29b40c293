import { isDn } from '../../../adapters/ldapNames';
import { createdAt, createdBy } from '../../../engine/fields/common';
import { reference } from '../../../engine/fields/relations';
import { boolean, choice, text } from '../../../engine/fields/scalars';
import { dictionary } from '../../../engine/fields/structures';
import { displayOf, organisationFields } from '../../../engine/models/derived';
import { linkEnd } from '../../../engine/models/link';
import { defineModel } from '../../../engine/models/model';
import type { Stored } from '../../../engine/models/tables';
import type { Context } from '../../../engine/requests/context';
import { invalidField } from '../../../engine/requests/errors';
import { everyVerb, superAdmin } from '../../../engine/requests/rules';
import { mappedEverywhere } from '../../common/beyondScope';
import type { ExternalSource } from '../../identity/outsideIdentities';

export const USUAL_CLAIM = 'groups';

const source = choice('source', ['ldap', 'openid'], { default: 'ldap', filter: true });

export const mappingFields = {
  source,
  outside_group: text({ required: true, max: 1024, order: true }),
  claim: text({ max: 256, default: USUAL_CLAIM }),
  group: reference('groups', { required: true }),
  comment: text(),
  date_created: createdAt(),
  created_by: createdBy(),
};

const memberFields = { user: linkEnd('users'), usergroup: linkEnd('groups'), source, is_revoked: boolean() };

/** Lists of names, by claim. */
export type Claims = Record<string, string[]>;

const seenFields = { user: reference('users'), claims: dictionary<Claims>() };

declare module '../../../engine/models/tables' {
  interface Tables {
    groupMappings: typeof mappingFields;
    mappedMembers: typeof memberFields;
    seenClaims: typeof seenFields;
  }
}

export type Mapping = Pick<Stored<'groupMappings'>, 'id' | 'org_id' | 'source' | 'outside_group' | 'claim' | 'group'>;

/** Those of every organisation, as the directory serves them all. */
export const mappingsFrom = (context: Context, from: ExternalSource): Mapping[] =>
  mappedEverywhere(context, 'groupMappings').all({ source: from });

/** Ends what a source gave. They stay in the group while the other source gives it too. */
export function release(given: Stored<'mappedMembers'>, context: Context): void {
  const home = context.within(given.org_id);
  const { user, usergroup } = given;
  home.records('mappedMembers').erase({ id: given.id });
  if (home.records('mappedMembers').count({ user, usergroup }) > 0) return;
  home.records('groupMembers').removeAll(home.records('groupMembers').all({ user, usergroup }));
}

/** For somebody whom a review took out of a group: no source puts them back, until it has dropped them itself. */
export function keepOut(user: string, usergroup: string, home: Context): void {
  const given = home.records('mappedMembers');
  for (const { source: from } of home.records('groupMappings').all({ group: usergroup }))
    given.set(given.create({ user, usergroup, source: from }), { is_revoked: true });
}

/** Nothing would ever remove the members that a group's last mapping added, so they go with it. */
function releaseIfLast({ id, source: from, group }: Mapping, context: Context): void {
  if (mappingsFrom(context, from).some((other) => other.group === group && other.id !== id)) return;
  for (const given of context.records('mappedMembers').all({ usergroup: group, source: from })) release(given, context);
}

export function checkMapping(mapping: Pick<Mapping, 'source' | 'outside_group' | 'claim'>, { t }: Context): void {
  if (mapping.source === 'ldap' && !isDn(mapping.outside_group))
    throw invalidField('outside_group', t('mapping.notDn'));
  if (mapping.source === 'openid' && !mapping.claim) throw invalidField('claim', t('invalid.required'));
}

export const mappingModels = [
  defineModel('groupMappings', {
    scope: 'org',
    fields: mappingFields,
    derived: { source_display: displayOf('source'), group_display: displayOf('group'), ...organisationFields },
    search: ['outside_group', 'comment'],
    order: 'outside_group',
    describe: ({ outside_group, group }, context) => `${outside_group} – ${context.describe('groups', group)}`,
    rules: everyVerb(superAdmin),
    check: ({ record }, context) => void checkMapping(record, context),
    saved({ existing, record }, context) {
      if (existing && (existing.group !== record.group || existing.source !== record.source))
        releaseIfLast(existing, context);
    },
    removing: releaseIfLast,
  }),
  // The members that a source added. Any other was added by hand, and no source removes them.
  defineModel('mappedMembers', {
    scope: 'org',
    fields: memberFields,
    integerId: true,
    unique: [['user', 'usergroup', 'source']],
    ignoreDuplicates: true,
    describe: false,
  }),
  // A provider cannot be asked about anybody, so the dry run goes by each person's last sign-in.
  defineModel('seenClaims', { scope: 'global', fields: seenFields, unique: [['user']], describe: false }),
];
