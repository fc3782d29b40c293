import type { OrganisationRow } from '@contract/endpoints/identity';
import {
  DEFAULT_ORGANISATION_ID,
  type Organisation,
  ROOT_ORGANISATION_ID,
  type RoleName,
} from '@contract/identity/identity';
import type { Context } from '../../engine/requests/context';
import { computed } from '../../engine/models/derived';
import { forbidden } from '../../engine/requests/errors';
import type { Field } from '../../engine/fields/field';
import { createdAt, createdBy, recordName } from '../../engine/fields/common';
import { acrossOrganisations, manyOf } from '../../engine/fields/relations';
import { text } from '../../engine/fields/scalars';
import { transient } from '../../engine/fields/structures';
import { findLabel } from '../../engine/requests/metadata';
import { defineModel, type Derived } from '../../engine/models/model';
import { defineOperation } from '../../engine/requests/route';
import { everyVerb, signedIn, superAdmin } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { findName } from '../../engine/requests/texts';
import { announce } from '../../engine/work/events';
import { sql } from '../../storage/sql';
import { settingsOf } from '../settings/values';
import { removeMemberships } from './membership';

const MEMBER_LISTS = { users: 'User', admins: 'Admin', auditors: 'Auditor' } as const;

const memberList = (): Field<string[]> & { transient: true } =>
  transient(
    acrossOrganisations(
      manyOf('users', { through: 'organisationMembers', own: 'org', other: 'user' }, { writeOnly: true }),
    ),
  );

const fields = {
  name: recordName({ format: { test: (name) => !name.includes('/'), message: 'invalid.slash' } }),
  comment: text(),
  date_created: createdAt(),
  created_by: createdBy(),
  users: memberList(),
  admins: memberList(),
  auditors: memberList(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    organisations: typeof fields;
  }
}

type Statistic = keyof OrganisationRow['resource_statistics'];

const STATISTICS: Record<Statistic, (context: Context) => number> = {
  users_amount: (context) => context.records('users').count(),
  groups_amount: (context) => context.records('groups').count(),
  assets_amount: (context) => context.records('assets').count(),
  nodes_amount: (context) => context.records('nodes').count(),
  admin_users_amount: (context) => context.records('systemUsers').count({ type: 'admin' }),
  system_users_amount: (context) => context.records('systemUsers').count({ type: 'common' }),
  domains_amount: (context) => context.records('domains').count(),
  gateways_amount: (context) => context.records('gateways').count(),
  applications_amount: (context) => context.records('applications').count(),
  asset_perms_amount: (context) => context.records('assetPermissions').count(),
  app_perms_amount: (context) => context.records('applicationPermissions').count(),
};

const mapStatistics = <Result>(
  make: (name: string, count: (context: Context) => number) => Result,
): Record<Statistic, Result> =>
  Object.fromEntries(Object.entries(STATISTICS).map(([name, count]) => [name, make(name, count)])) as Record<
    Statistic,
    Result
  >;

/** Only the answer about one organisation carries its member lists. */
const membersIn = (role: RoleName): Derived<Stored<'organisations'>> =>
  computed(({ id }, context) =>
    context.parameter('id')
      ? context
          .records('organisationMembers')
          .all({ org: id, role })
          .map(({ user }) => user)
      : undefined,
  );

export const organisations = defineModel('organisations', {
  scope: () => sql`organisations.id != ${ROOT_ORGANISATION_ID}`,
  fields,
  derived: {
    resource_statistics: {
      metadata: (context) => ({
        type: 'nested object',
        children: mapStatistics((name) => ({
          type: 'integer' as const,
          required: false,
          label: findLabel(name, context),
        })),
      }),
      value: ({ id }, context) => mapStatistics((_, count) => count(context.within(id))),
    },
    is_default: computed(({ id }) => id === DEFAULT_ORGANISATION_ID),
    is_root: computed(({ id }) => id === ROOT_ORGANISATION_ID),
    users: membersIn('User'),
    admins: membersIn('Admin'),
    auditors: membersIn('Auditor'),
  },
  unique: [['name']],
  search: ['name', 'comment'],
  order: 'name',
  describe: ({ name }) => name,
  rules: everyVerb(superAdmin),
  saved({ record, existing, values }, context) {
    const home = context.within(record.id);
    if (!existing) announce(home, 'organisationCreated', { name: record.name });
    else if (existing.name !== record.name) announce(home, 'organisationRenamed', { name: record.name });
    const members = context.records('organisationMembers');
    const given = Object.entries(MEMBER_LISTS).flatMap(([key, role]) => {
      const userIds = values[key as keyof typeof MEMBER_LISTS];
      return userIds ? [{ role, userIds: new Set(userIds) }] : [];
    });
    for (const { role, userIds } of given) {
      for (const user of userIds) members.create({ org: record.id, user, role });
    }
    const dropped = given.flatMap(({ role, userIds }) =>
      members.all({ org: record.id, role }).filter(({ user }) => !userIds.has(user)),
    );
    removeMemberships(dropped, context);
  },
  removing({ id, name }, context) {
    if (id === DEFAULT_ORGANISATION_ID) throw forbidden(context.t('organisation.isDefault'));
    if (id === context.organisationId) throw forbidden(context.t('organisation.isCurrent'));
    const home = context.within(id);
    // The refusal below rolls back what the listeners do.
    announce(home, 'organisationDeleting', { name });
    const held = [...context.services.models.values()]
      .filter(
        (model) =>
          model.name === 'users' ||
          (model.name === model.tableName && model.scope === 'org' && model.describe && !model.ignoreDuplicates),
      )
      .filter((model) => home.recordsOf(model).count() > 0)
      .map((model) => findName(context.request.language, 'models', model.name));
    if (held.length > 0)
      throw forbidden(context.t('organisation.notEmpty', { held: held.join(context.t('listSeparator')) }));
  },
});

export function summarise({ id, name }: Pick<Organisation, 'id' | 'name'>, context: Context): Organisation {
  const isRoot = id === ROOT_ORGANISATION_ID;
  return {
    id,
    name: isRoot ? settingsOf(context).GLOBAL_ORG_DISPLAY_NAME || context.t('organisation.root') : name,
    is_default: id === DEFAULT_ORGANISATION_ID,
    is_root: isRoot,
  };
}

/** The organisation that a request names, or undefined when there is none such. */
export function requestedOrganisationId(context: Context, named: string | undefined): string | undefined {
  const given = named?.toLowerCase() || 'default';
  if (given === 'root' || given === ROOT_ORGANISATION_ID) return ROOT_ORGANISATION_ID;
  return given === 'default' ? DEFAULT_ORGANISATION_ID : context.lookup('organisations', given)?.id;
}

export const currentOrganisation = defineOperation('currentOrganisation', {
  rule: {
    ...signedIn,
    name: 'member',
    kind: 'organisation',
    allows: ({ caller, organisationId }) => caller.role !== 'User' || caller.rolesIn(organisationId).length > 0,
  },
  run(context) {
    const { name = '', comment = '' } = context.lookup('organisations', context.organisationId) ?? {};
    return { ...summarise({ id: context.organisationId, name }, context), comment };
  },
});
