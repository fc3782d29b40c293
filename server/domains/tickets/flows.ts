import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { DEFAULT_LIMITS, NO_LIMITS, REASON_RULES, type RequestLimits } from '@contract/tickets/limits';
import {
  APPROVAL_STRATEGIES,
  isRequestType,
  REQUEST_TYPES,
  type RequestType,
  TICKET_TYPES,
} from '@contract/tickets/tickets';
import { equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { computed, displayOf } from '../../engine/models/derived';
import { forbidden, invalidField } from '../../engine/requests/errors';
import type { Field } from '../../engine/fields/field';
import { createdAt, createdBy, updatedAt } from '../../engine/fields/common';
import { acrossOrganisations, reference } from '../../engine/fields/relations';
import { boolean, choice, integer } from '../../engine/fields/scalars';
import { list, nested } from '../../engine/fields/structures';
import { updateFromInput } from '../../engine/records/input';
import { describeFields } from '../../engine/requests/metadata';
import { defineModel } from '../../engine/models/model';
import { presenter } from '../../engine/records/output';
import { defineOperation } from '../../engine/requests/route';
import { signedIn, superAdmin } from '../../engine/requests/rules';
import type { Stored } from '../../engine/models/tables';
import { choiceName } from '../../engine/requests/texts';
import { sql } from '../../storage/sql';
import { wholeSite } from '../common/beyondScope';
import { approversOf } from './approvers';
import { belongsHere } from './grant';
import { organisationName } from './tickets';

const strategy = choice('approvalStrategy', APPROVAL_STRATEGIES);
const anyUser = acrossOrganisations(reference('users'));
const levels = list(nested({ strategy, assignees: list(anyUser), asks_owners: boolean() }), {
  required: true,
  min: 1,
  max: 2,
});

const describedOnly = (options: Field['options']): Field => ({ ...anyUser, options });

const rules: typeof levels = {
  ...levels,
  metadata: (context) => ({
    type: 'field',
    child: {
      type: 'nested object',
      required: true,
      children: describeFields(
        {
          level: choice('approvalLevel', [1, 2], { readOnly: true }),
          strategy,
          strategy_display: describedOnly({ readOnly: true }),
          assignees: describedOnly({ writeOnly: true }),
          assignees_read_only: describedOnly({ readOnly: true }),
          assignees_display: describedOnly({ readOnly: true }),
        },
        context,
        'ticketFlows',
      ),
    },
  }),
  display: (all, context) =>
    all
      .map((level) => {
        const others =
          level.strategy === 'custom_user'
            ? level.assignees.map((id) => context.describe('users', id)).join(', ')
            : strategy.display?.(level.strategy, context);
        return level.asks_owners ? context.t('flow.ownersOr', { others: others ?? '' }) : others;
      })
      .join(' → '),
};

const fields = {
  /** The root organisation's flows serve every organisation that has none of its own. */
  org_id: reference('organisations', { readOnly: true, initial: ({ organisationId }) => organisationId }),
  type: choice('ticketType', TICKET_TYPES, { required: true, filter: true }),
  approval_level: choice('approvalLevel', [1, 2], { required: true }),
  rules,
  // `initial` and not `default`, so that a PUT which leaves them out does not change them.
  longest_hours: integer({ min: 0, max: 1_000_000, initial: () => DEFAULT_LIMITS.longest_hours }),
  needs_reason: choice('reasonRule', REASON_RULES, { initial: () => DEFAULT_LIMITS.needs_reason }),
  created_by: createdBy(),
  date_created: createdAt(),
  date_updated: updatedAt(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    ticketFlows: typeof fields;
  }
}

function requireOneOrganisation(context: Context): void {
  if (context.isRoot) throw forbidden(context.t('error.needsOrganisation'));
}

export const ticketFlows = defineModel('ticketFlows', {
  scope: ({ isRoot, organisationId }) =>
    isRoot
      ? undefined
      : sql`${equals('org_id', organisationId)} or (${equals('org_id', ROOT_ORGANISATION_ID)}
          and type not in (select type from ticket_flows where org_id = ${organisationId}))`,
  fields,
  derived: {
    type_display: displayOf('type'),
    org_name: computed(organisationName),
    rules: computed((flow, context) =>
      flow.rules.map((level, index) => ({
        level: index + 1,
        strategy: level.strategy,
        strategy_display: strategy.display?.(level.strategy, context),
        asks_owners: level.asks_owners === true,
        assignees_read_only: level.assignees.filter((id) => context.lookup('users', id)),
        assignees_display: approversOf(level, context.records('ticketFlows').homeOf(flow)).map((id) =>
          context.describe('users', id),
        ),
      })),
    ),
  },
  filters: { id: (id) => equals('ticket_flows.id', id) },
  unique: [['org_id', 'type']],
  order: '-type',
  describe: ({ type }, { request }) => choiceName(request.language, 'ticketType', type),
  rules: { read: superAdmin, create: superAdmin },
  check({ record, existing }, context) {
    const { t } = context;
    requireOneOrganisation(context);
    if (!isRequestType(record.type)) throw invalidField('type', t('flow.requestsOnly'));
    if (existing && existing.type !== record.type) throw invalidField('type', t('flow.typeIsFixed'));
    if (record.rules.length !== record.approval_level) throw invalidField('rules', t('flow.oneRuleEach'));
    if (record.rules.some((level) => level.strategy === 'custom_user' && level.assignees.length === 0))
      throw invalidField('rules', t('flow.needsUsers'));
    if (record.type !== 'apply_asset' && record.rules.some((level) => level.asks_owners))
      throw invalidField('rules', t('flow.ownersOfHostsOnly'));
    return {
      rules: record.rules.map((level) => (level.strategy === 'custom_user' ? level : { ...level, assignees: [] })),
    };
  },
});

/** A global flow is never changed: the organisation gets a flow of its own, with a new id and the limits that the body names. */
export const saveTicketFlow = defineOperation('saveTicketFlow', {
  rule: superAdmin,
  run(context) {
    const flows = context.records('ticketFlows');
    const { id, org_id, type, approval_level, rules: inherited } = flows.get(context.parameter('id'));
    requireOneOrganisation(context);
    const own =
      org_id === ROOT_ORGANISATION_ID
        ? flows.insert({ type, approval_level, rules: inherited, ...NO_LIMITS })
        : flows.get(id);
    return presenter(ticketFlows, context)(updateFromInput(ticketFlows, own, context.request.body, context));
  },
});

const FIRST_RULES = [{ strategy: 'super_org_admin' as const, assignees: [], asks_owners: false }];

export function addGlobalFlows(context: Context): void {
  const flows = wholeSite(context).records('ticketFlows');
  for (const type of REQUEST_TYPES) {
    if (!flows.first({ type, org_id: ROOT_ORGANISATION_ID })) flows.insert({ type, rules: FIRST_RULES });
  }
}

export function flowFor(type: RequestType, context: Context): RequestLimits & Pick<Stored<'ticketFlows'>, 'rules'> {
  return context.records('ticketFlows').first({ type }) ?? { ...DEFAULT_LIMITS, rules: FIRST_RULES };
}

/** All that an applicant may know of the flows of their organisations. */
export const requestLimits = defineOperation('requestLimits', {
  rule: signedIn,
  run: (context) =>
    context
      .records('organisations')
      .ids()
      .filter((org_id) => belongsHere(context.caller.id, context.within(org_id)))
      .flatMap((org_id) =>
        REQUEST_TYPES.map((type) => {
          const { longest_hours, needs_reason } = flowFor(type, context.within(org_id));
          return { org_id, type, longest_hours, needs_reason };
        }),
      ),
});

/** Takes people off the organisation's own flows. */
export function leaveFlows(userIds: ReadonlySet<string>, context: Context): void {
  const flows = context.records('ticketFlows');
  for (const flow of flows.all({ org_id: context.organisationId })) {
    const remaining = flow.rules.map((level) => ({
      ...level,
      assignees: level.assignees.filter((id) => !userIds.has(id)),
    }));
    flows.set(flow, { rules: remaining });
  }
}
