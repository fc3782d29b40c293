import type { ReactNode } from 'react';

import { flagsOf, singleActionsOf } from '@contract/access/grants';
import { textOf, textsOf } from '@contract/api/json';
import type { TicketRow, TicketType } from '@contract/tickets/tickets';
import { useCatalogue } from '@kit/registry/catalogue';
import { type MessageKey, useText } from '@kit/text/useText';
import { TextLink } from '@kit/ui/TextLink';
import { CodeValue, ListValue, PlainText } from '@kit/values/basicFormatters';
import type { Formatter, FormatterProps, ShownField } from '@kit/values/formatter';
import { asTicket } from '../ticket';
import { TicketTime } from '../times';

/** Worded here, from the keys: `apply_actions_display` also holds the names of the groups, in the applicant's language. */
function Actions({ value, row }: FormatterProps): ReactNode {
  const t = useText();
  const names = singleActionsOf(flagsOf(textsOf(value))).map((action) => t(`tickets:action.${action}`));
  return <PlainText text={names.join(', ') || textOf(asTicket(row).meta.apply_actions_display)} />;
}

function Kind({ row }: FormatterProps): ReactNode {
  const { apply_category_display: category, apply_type_display: type } = asTicket(row).meta;
  return <PlainText text={`${textOf(category)} / ${textOf(type)}`} />;
}

function SessionLink({ value, row }: FormatterProps): ReactNode {
  const to = useCatalogue().link('sessions', 'detail', { id: textOf(value), oid: asTicket(row).org_id });
  const text = useText()('tickets:openSession');
  return to ? <TextLink to={to}>{text}</TextLink> : <CodeValue value={value} />;
}

function RuleLink({ value, row }: FormatterProps): ReactNode {
  const { meta, org_id: oid } = asTicket(row);
  const filter = textOf(meta.apply_from_cmd_filter_id);
  const to = useCatalogue().link('commandRules', 'update', { id: textOf(value), filter, oid });
  const text = useText()('tickets:openRule');
  return to && <TextLink to={to}>{text}</TextLink>;
}

export const permissionsOf = ({ type }: TicketRow): 'assetPermissions' | 'applicationPermissions' =>
  type === 'apply_asset' ? 'assetPermissions' : 'applicationPermissions';

/** The permission that the final approval creates has the ticket's id. */
export function PermissionLink({ value, row }: FormatterProps): ReactNode {
  const { id, org_id: oid } = asTicket(row);
  const resource = permissionsOf(asTicket(row));
  return <TextLink to={useCatalogue().link(resource, 'detail', { id, oid })}>{textOf(value)}</TextLink>;
}

export const fact = (name: string, title: MessageKey, cell?: Formatter): ShownField => ({
  field: `meta.${name}`,
  title,
  cell,
});

const systemUsers = fact('apply_system_users_display', 'navigation:systemUsers', ListValue);
const period = [
  fact('apply_date_start', 'tickets:from', TicketTime),
  fact('apply_date_expired', 'tickets:until', TicketTime),
];

const REQUESTED: Partial<Record<TicketType, ShownField[]>> = {
  apply_asset: [
    fact('apply_assets_display', 'navigation:assets', ListValue),
    systemUsers,
    fact('apply_actions', 'tickets:actions', Actions),
    ...period,
  ],
  apply_application: [
    fact('apply_type', 'tickets:type', Kind),
    fact('apply_applications_display', 'tickets:applications', ListValue),
    systemUsers,
    ...period,
  ],
  login_confirm: [
    fact('apply_login_ip', 'tickets:address', CodeValue),
    fact('apply_login_city', 'tickets:city'),
    fact('apply_login_datetime', 'tickets:time', TicketTime),
  ],
  login_asset_confirm: [
    fact('apply_login_asset', 'tickets:asset'),
    fact('apply_login_system_user', 'tickets:systemUser'),
    fact('apply_login_user', 'tickets:user'),
  ],
  command_confirm: [
    fact('apply_run_command', 'tickets:command', CodeValue),
    fact('apply_run_asset', 'tickets:asset'),
    fact('apply_run_system_user', 'tickets:systemUser'),
    fact('apply_run_user', 'tickets:user'),
    { ...fact('apply_from_session_id', 'tickets:session', SessionLink), access: { permission: 'audit' } },
    { ...fact('apply_from_cmd_filter_rule_id', 'tickets:rule', RuleLink), access: { permission: 'admin' } },
  ],
};

export const requestedFacts = ({ type }: TicketRow): ShownField[] => REQUESTED[type] ?? [];

/** What is asked for, in one line. */
export function summaryOf({ meta }: TicketRow): string {
  const parts = [
    meta.apply_run_command,
    meta.apply_assets_display ?? meta.apply_applications_display ?? meta.apply_login_asset ?? meta.apply_run_asset,
    meta.apply_system_users_display ?? meta.apply_login_system_user ?? meta.apply_run_system_user,
    meta.apply_login_ip,
  ];
  return parts.map(textOf).filter(Boolean).join(' · ');
}
