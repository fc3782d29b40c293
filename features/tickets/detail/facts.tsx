import type { ReactNode } from 'react';

import { flagsOf, singleActionsOf } from '@contract/access/grants';
import type { TicketDetails, TicketRow, TicketType } from '@contract/tickets/tickets';
import { useCatalogue } from '@kit/registry/catalogue';
import { spanText } from '@kit/text/spans';
import { type MessageKey, useLanguage, useText } from '@kit/text/useText';
import { TextLink } from '@kit/ui/TextLink';
import { CodeValue, ListValue, PlainText } from '@kit/values/basicFormatters';
import type { Formatter, FormatterProps, ShownField } from '@kit/values/formatter';
import { useViewer } from '@store/hooks';
import { instantOf, TicketTime } from '../times';

/** Worded here, from the keys: `apply_actions_display` also holds the names of the groups, in the applicant's language. */
function Actions({ row }: FormatterProps<TicketRow>): ReactNode {
  const t = useText();
  const names = singleActionsOf(flagsOf(row.meta.apply_actions ?? [])).map((action) => t(`tickets:action.${action}`));
  return <PlainText text={names.join(', ') || (row.meta.apply_actions_display?.join(', ') ?? '')} />;
}

function Length({ row: { meta } }: FormatterProps<TicketRow>): ReactNode {
  const { zone } = useViewer();
  const language = useLanguage();
  const length = instantOf(meta.apply_date_expired, zone) - instantOf(meta.apply_date_start, zone);
  return <PlainText text={length > 0 ? spanText(length, language) : ''} />;
}

function Kind({ row }: FormatterProps<TicketRow>): ReactNode {
  const { apply_category_display: category, apply_type_display: type } = row.meta;
  return <PlainText text={`${category ?? ''} / ${type ?? ''}`} />;
}

function SessionLink({ value, row }: FormatterProps<TicketRow>): ReactNode {
  const to = useCatalogue().link('sessions', 'detail', { id: row.meta.apply_from_session_id, oid: row.org_id });
  const text = useText()('tickets:openSession');
  return to ? <TextLink to={to}>{text}</TextLink> : <CodeValue value={value} />;
}

function RuleLink({ row }: FormatterProps<TicketRow>): ReactNode {
  const { meta, org_id: oid } = row;
  const filter = meta.apply_from_cmd_filter_id ?? '';
  const to = useCatalogue().link('commandRules', 'update', { id: meta.apply_from_cmd_filter_rule_id, filter, oid });
  const text = useText()('tickets:openRule');
  return to && <TextLink to={to}>{text}</TextLink>;
}

export const permissionsOf = ({ type }: TicketRow): 'assetPermissions' | 'applicationPermissions' =>
  type === 'apply_asset' ? 'assetPermissions' : 'applicationPermissions';

/** The permission that the final approval creates has the ticket's id. */
export function PermissionLink({ row }: FormatterProps<TicketRow>): ReactNode {
  const { id, org_id: oid } = row;
  const resource = permissionsOf(row);
  return (
    <TextLink to={useCatalogue().link(resource, 'detail', { id, oid })}>{row.meta.apply_permission_name}</TextLink>
  );
}

export const fact = (
  name: keyof TicketDetails,
  title: MessageKey,
  cell?: Formatter<TicketRow>,
): ShownField<TicketRow> => ({ field: `meta.${name}`, title, cell });

const systemUsers = fact('apply_system_users_display', 'navigation:systemUsers', ListValue);
const period = [
  fact('apply_date_start', 'tickets:from', TicketTime),
  fact('apply_date_expired', 'tickets:until', TicketTime),
  { field: 'meta', title: 'tickets:period', cell: Length } as const,
];

const REQUESTED: Partial<Record<TicketType, ShownField<TicketRow>[]>> = {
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

export const requestedFacts = ({ type }: TicketRow): ShownField<TicketRow>[] => REQUESTED[type] ?? [];

/** What is asked for, in one line. */
export function summaryOf({ meta }: TicketRow): string {
  const parts = [
    meta.apply_run_command,
    meta.apply_assets_display ?? meta.apply_applications_display ?? meta.apply_login_asset ?? meta.apply_run_asset,
    meta.apply_system_users_display ?? meta.apply_login_system_user ?? meta.apply_run_system_user,
    meta.apply_login_ip,
  ];
  return parts
    .map((part) => [part ?? []].flat().join(', '))
    .filter(Boolean)
    .join(' · ');
}
