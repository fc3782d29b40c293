import type { ReactNode } from 'react';
import type { AssetRow } from '@contract/endpoints/assets';
import { LOCALES } from '@contract/text/language';
import { Glimpse, type GlimpseRow } from '@kit/detail/Glimpse';
import type { ShownRecord } from '@kit/detail/record';
import { isInRoot } from '@kit/registry/access';
import { formatDate } from '@kit/text/dates';
import { useTools } from '@kit/ui/useTools';
import { isoOf } from '../parts/links';
import type { Holder } from './summary';
import { useSummary } from './useSummary';

export default function HoldersCard({ id, record: asset }: ShownRecord<AssetRow>): ReactNode {
  const { catalogue, language, viewer, t } = useTools();
  const { data, error, refetch } = useSummary(id);
  const asideOf = ({ needsApproval, ends }: Holder): string | undefined => {
    if (needsApproval) return t('review:short.approvalRequired');
    return ends === undefined
      ? undefined
      : t('review:glimpse.until', { date: formatDate(isoOf(ends), language, 'short') });
  };
  const rows = data?.first.map((holder): GlimpseRow => ({
    key: holder.person.id,
    name: holder.person.name,
    to: catalogue.link('users', 'detail', { id: holder.person.id }),
    detail: holder.systemUsers.join(', '),
    aside: asideOf(holder),
  }));
  const count = data?.count ?? 0;
  const links = [
    {
      text: t('review:glimpse.people', { count, total: count.toLocaleString(LOCALES[language]) }),
      to: count > 0 ? catalogue.link('assets', 'detail', { id, activeTab: 'EffectiveAccess' }) : undefined,
    },
    {
      text: t('review:glimpse.grant'),
      to: isInRoot(viewer) ? undefined : catalogue.link('assetPermissions', 'create', { asset: id }),
    },
  ];
  return (
    <Glimpse
      title={t('review:glimpse')}
      rows={rows}
      empty={t(asset.is_active ? 'review:glimpse.nobody' : 'review:glimpse.inactive')}
      error={error}
      onRetry={refetch}
      links={links}
    />
  );
}
