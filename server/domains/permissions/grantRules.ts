import { ENDING_DAYS } from '@contract/access/grants';
import { anyOf, type Condition, equals, when } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed, countOf, organisationFields, yesOrNoFilter } from '../../engine/models/derived';
import { invalidField } from '../../engine/requests/errors';
import { createdAt, createdBy, DAY, inSeventyYears, now, recordName } from '../../engine/fields/common';
import { boolean, datetime, parseBoolean, text } from '../../engine/fields/scalars';
import type { Filter } from '../../engine/models/model';
import type { RecordOf, TableName } from '../../engine/models/tables';
import { sql } from '../../storage/sql';
import { allUsers } from '../common/beyondScope';

/** What asset and application permissions have in common. */
export const grantFields = {
  name: recordName(),
  is_active: boolean({ default: true }),
  date_start: datetime({ default: now }),
  date_expired: datetime({ default: inSeventyYears, order: true }),
  from_ticket: boolean({ readOnly: true, default: false, filter: true }),
  comment: text(),
  created_by: createdBy(),
  date_created: createdAt(),
};

type Grant = RecordOf<typeof grantFields>;

const isCurrent = ({ date_start, date_expired }: Grant, { request: { time } }: Context): boolean =>
  date_start <= time && time < date_expired;

export const grantDerived = {
  // As on a core, a rule that has not started also counts as expired.
  is_expired: computed((grant: Grant, context) => !isCurrent(grant, context), 'boolean'),
  is_valid: computed((grant: Grant, context) => grant.is_active && isCurrent(grant, context), 'boolean'),
  is_ending: yesOrNoFilter,
  users_amount: countOf('users'),
  user_groups_amount: countOf('user_groups'),
  system_users_amount: countOf('system_users'),
  ...organisationFields,
};

export function checkDates({ date_start, date_expired }: Grant, { t }: Context): void {
  if (date_expired <= date_start) throw invalidField('date_expired', t('grant.endsBeforeStart'));
}

/** The SQL about one kind of grant, whose link tables are named `{kind}_permission_{members}`. */
export class GrantQueries {
  constructor(private readonly kind: 'asset' | 'application') {}

  private column(name: string): Condition {
    return sql.ref(`${this.kind}_permissions.${name}`);
  }

  private linkTable(members: string): Condition {
    return sql`${sql.ref(`${this.kind}_permission_${members}`)}`;
  }

  isLive({ request: { time } }: Context): Condition {
    return sql`${this.column('is_active')} and ${this.column('date_start')} <= ${time} and ${this.column('date_expired')} > ${time}`;
  }

  private isEnding(context: Context): Condition {
    return sql`${this.isLive(context)} and ${this.column('date_expired')} <= ${context.request.time + ENDING_DAYS * DAY}`;
  }

  /** Picks the rules that have a member, in one of their link tables, that meets a condition. */
  has(members: string, condition: Condition = sql`1`): Condition {
    return sql`${this.column('id')} in (select ${sql.ref(`${this.kind}permission`)} from ${this.linkTable(members)} where ${condition})`;
  }

  /** A subquery for the members of the rules that a condition picks. */
  membersOf(members: string, column: string, rules: Condition): Condition {
    return sql`select ${sql.ref(column)} from ${this.linkTable(members)}
      where ${sql.ref(`${this.kind}permission`)} in (select id from ${sql.ref(`${this.kind}_permissions`)} where ${rules})`;
  }

  /** `userIds` is a subquery or a value. */
  heldByUsers(userIds: Condition, throughGroups = true): Condition {
    const direct = this.has('users', sql`user in (${userIds})`);
    const inherited = this.has(
      'groups',
      sql`usergroup in (select usergroup from group_members where user in (${userIds}))`,
    );
    return throughGroups ? anyOf([direct, inherited]) : direct;
  }

  /** Picks the users whom some rules name, directly or through a group. */
  holders(rules: Condition): Condition {
    return sql`users.id in (${this.membersOf('users', 'user', rules)}
      union select user from group_members where usergroup in (${this.membersOf('groups', 'usergroup', rules)}))`;
  }

  filters(): Record<string, Filter> {
    const named = (table: TableName, names: Record<string, string>, context: Context): Condition =>
      context.records(table).select('id', context.records(table).hasNames(names));
    return {
      is_valid: (given, context) => when(parseBoolean(given, context), this.isLive(context)),
      is_ending: (given, context) => when(parseBoolean(given, context), this.isEnding(context)),
      user_id: (id, context) => this.heldByUsers(sql`${id}`, includesInherited(context)),
      username: (username, context) =>
        this.heldByUsers(
          allUsers(context).select('id', allUsers(context).hasNames({ username })),
          includesInherited(context),
        ),
      user_group_id: (id) => this.has('groups', equals('usergroup', id)),
      user_group: (name, context) => this.has('groups', sql`usergroup in (${named('groups', { name }, context)})`),
      system_user_id: (id) => this.has('system_users', equals('systemuser', id)),
      system_user: (name, context) =>
        this.has('system_users', sql`systemuser in (${named('systemUsers', { name }, context)})`),
    };
  }
}

/** `all=0` leaves out rules that apply through a group or a node above. */
export function includesInherited(context: Context): boolean {
  return parseBoolean(context.request.query.all || true, context);
}
