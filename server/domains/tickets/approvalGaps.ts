import { buildUrl } from '@contract/api/http';
import { APPROVAL_RULE_PATHS } from '@contract/tickets/ticketPages';
import { allOf, type Condition, isIn, not } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { text } from '../../engine/fields/scalars';
import { defineModel } from '../../engine/models/model';
import { sql } from '../../storage/sql';
import { wholeSite } from '../common/beyondScope';
import { ownOrganisationsOf } from '../identity/membership';
import { notify } from '../messages/notify';
import { retireMessages } from '../messages/siteMessages';
import { adminsOf, adminsOver, approversOf } from './approvers';
import { ASKS_FOR_APPROVAL, type HoldingRules } from './holdingRules';
import { organisationName } from './tickets';

const fields = { page: text() };

declare module '../../engine/models/tables' {
  interface Tables {
    approvalGaps: typeof fields;
  }
}

/** The rules and flows that are known to have no approver, under their own ids, so that the admins are told once. */
export const approvalGaps = defineModel('approvalGaps', { scope: 'global', fields, describe: false });

interface Gap {
  table: keyof typeof APPROVAL_RULE_PATHS;
  record: { id: string; org_id: string };
  /** Those who can close it. */
  admins: string[];
  /** What the page that changes it needs in its query. */
  query: Record<string, string>;
}

const REVIEWERS = {
  loginRules: 'loginRuleReviewers',
  assetLoginRules: 'assetLoginRuleReviewers',
  commandRules: 'commandRuleReviewers',
} as const;

function lacksReviewer(table: HoldingRules, context: Context): Condition {
  const isValid = sql`exists (select 1 from users
    where users.id = user and users.is_active and users.date_expired > ${context.request.time})`;
  const reviewed = context.records(REVIEWERS[table]).select('rule', isValid);
  return allOf([ASKS_FOR_APPROVAL[table], sql`id not in (${reviewed})`]);
}

function findGaps(context: Context): Gap[] {
  const logins = context.records('loginRules').all(lacksReviewer('loginRules', context));
  const connections = context.records('assetLoginRules').all(lacksReviewer('assetLoginRules', context));
  const commands = context.records('commandRules').all(lacksReviewer('commandRules', context));
  const flows = context
    .records('ticketFlows')
    .all()
    .filter(({ rules, org_id }) => rules.some((level) => approversOf(level, context.within(org_id)).length === 0));
  return [
    ...logins.map((record): Gap => ({
      table: 'loginRules',
      record,
      admins: adminsOver(record.user, context),
      query: { user: record.user, oid: ownOrganisationsOf(context, record.user)[0] ?? record.org_id },
    })),
    ...connections.map((record): Gap => ({
      table: 'assetLoginRules',
      record,
      admins: adminsOf(record.org_id, context),
      query: { oid: record.org_id },
    })),
    ...commands.map((record): Gap => ({
      table: 'commandRules',
      record,
      admins: adminsOf(record.org_id, context),
      query: { filter: record.filter, oid: record.org_id },
    })),
    ...flows.map((record): Gap => ({
      table: 'ticketFlows',
      record,
      admins: approversOf({ strategy: 'super_admin', assignees: [] }, context),
      query: { oid: record.org_id },
    })),
  ];
}

function report({ table, record, admins, query }: Gap, context: Context): void {
  const page = buildUrl(APPROVAL_RULE_PATHS[table], { id: record.id, ...query });
  context.records('approvalGaps').insert({ id: record.id, page });
  notify(context, admins, (worded) => ({
    subject: worded.t(`gap.${table}`, { name: worded.describe(table, record.id) }),
    facts: [
      query.user
        ? [worded.t('gap.user'), worded.describe('users', query.user)]
        : [worded.t('gap.organisation'), organisationName(record, worded)],
    ],
    link: { path: page, text: worded.t('gap.link') },
  }));
}

/** A rule or flow whose approvers have all gone refuses everything that meets it, so somebody has to learn of it. */
export function reportApprovalGaps(context: Context): void {
  const gaps = findGaps(wholeSite(context));
  const known = context.records('approvalGaps');
  for (const { id, page } of known.all(
    not(
      isIn(
        'id',
        gaps.map(({ record }) => record.id),
      ),
    ),
  )) {
    const told = wholeSite(context).records('siteMessages').all({ page, has_read: false });
    retireMessages(
      context,
      told.map(({ owner }) => owner),
      page,
    );
    known.erase({ id });
  }
  for (const gap of gaps) {
    if (!known.find(gap.record.id)) report(gap, context);
  }
}
