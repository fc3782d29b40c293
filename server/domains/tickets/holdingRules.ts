import type { TicketType } from '@contract/tickets/tickets';
import { allOf, type Condition, equals } from '../../engine/queries/conditions';
import type { Context } from '../../engine/requests/context';
import { sql } from '../../storage/sql';
import { NEEDS_REVIEW } from '../assets/commandFilters';
import { countEverywhere } from '../common/beyondScope';

/** For each kind of rule, those that hold what they match until a reviewer decides. */
export const ASKS_FOR_APPROVAL = {
  loginRules: sql`is_active and action = 'confirm'`,
  assetLoginRules: sql`is_active`,
  commandRules: sql`action = ${NEEDS_REVIEW} and command_rules.filter in (select id from command_filters where is_active)`,
} satisfies Record<string, Condition>;

export type HoldingRules = keyof typeof ASKS_FOR_APPROVAL;

const RULES_BY_TYPE: Partial<Record<TicketType, HoldingRules>> = {
  login_confirm: 'loginRules',
  login_asset_confirm: 'assetLoginRules',
  command_confirm: 'commandRules',
};

/** Whether the rule behind a ticket has been switched off, deleted or given another action. */
export function isRuleLifted({ type, rule }: { type: TicketType; rule: string }, context: Context): boolean {
  const table = RULES_BY_TYPE[type];
  if (!table || !rule) return false;
  return countEverywhere(context, table, allOf([equals('id', rule), ASKS_FOR_APPROVAL[table]])) === 0;
}
