import type { ReactNode } from 'react';
import type { ReviewItemRow } from '@contract/endpoints/campaigns';
import type { Column, ListDefinition } from '@kit/list/definition';
import { useText } from '@kit/text/useText';
import { PlainText, statusBy } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';
import { RelativeTime } from '@kit/values/RelativeTime';
import { decisions } from './decisions';

function LastUse({ row }: FormatterProps<ReviewItemRow>): ReactNode {
  const t = useText();
  return row.date_used ? <RelativeTime time={row.date_used} /> : <PlainText text={t('campaigns:noUse')} />;
}

const lastUse: Column<ReviewItemRow> = { field: 'date_used', cell: LastUse };
const mfa: Column<ReviewItemRow> = { field: 'mfa', cell: statusBy({ on: 'good', pending: 'warning', off: 'off' }) };
const decision: Column<ReviewItemRow> = { field: 'decision', cell: statusBy({ keep: 'good', revoke: 'off' }) };

export const queueList: ListDefinition<ReviewItemRow> = {
  id: 'reviewQueue',
  columns: ['name', 'hosts', 'system_users', 'rule', lastUse, mfa, 'history'],
  more: ['date_due', 'username', 'through', decision, 'date_expired', 'campaign_name', 'reviewers'],
  initialFilters: { decision: 'undecided' },
  empty: 'campaigns:queue.empty',
  actions: decisions,
};

export const itemList: ListDefinition<ReviewItemRow> = {
  id: 'campaignItems',
  columns: ['name', 'hosts', 'rule', lastUse, 'reviewers', decision, 'history'],
  more: ['username', 'system_users', 'through', mfa, 'date_expired'],
  empty: 'campaigns:items.empty',
  actions: decisions.map((action) => ({ ...action, access: { permission: 'admin' } })),
};
