import { DateTime } from 'luxon';
import type { ReactNode } from 'react';
import type { Parameters } from '@contract/api/http';
import type { AssetRow } from '@contract/endpoints/assets';
import type { UserRow } from '@contract/endpoints/identity';
import type { SessionRow } from '@contract/endpoints/sessions';
import { personLabel } from '@contract/identity/identity';
import { hasExtension } from '@contract/settings/publicSettings';
import { Glimpse, GLIMPSE_ROWS, type GlimpseRow } from '@kit/detail/Glimpse';
import type { ShownRecord } from '@kit/detail/record';
import { useText } from '@kit/text/useText';
import { useTools } from '@kit/ui/useTools';
import { Status } from '@kit/values/basicFormatters';
import { partsOfName } from '@kit/values/NameParts';
import { RelativeTime } from '@kit/values/RelativeTime';
import { usePage } from '@store/hooks';

/** A core's sessions can be picked only by the name that they were made under. */
function filterFor(record: AssetRow | UserRow, hasIds: boolean): Parameters {
  if ('hostname' in record) return hasIds ? { asset_id: record.id } : { asset: record.hostname };
  return hasIds ? { user_id: record.id } : { user: personLabel(record.name, record.username) };
}

function When({ session }: { session: SessionRow }): ReactNode {
  const t = useText();
  if (!session.is_finished) return <Status tone="good">{t('sessions:online')}</Status>;
  return <RelativeTime time={session.date_start} dateStyle="short" />;
}

export default function RecentSessions({ id, record }: ShownRecord<AssetRow | UserRow>): ReactNode {
  const { catalogue, viewer, t } = useTools();
  const filter = filterFor(record, hasExtension(viewer.settings, 'logIds'));
  const count = hasExtension(viewer.settings, 'countLater') ? 'later' : undefined;
  const { data, isCurrent, error, refetch } = usePage({
    resource: 'sessions',
    parameters: { ...filter, order: '-date_start', offset: 0, limit: GLIMPSE_ROWS, count },
  });
  // The name may have been another record's before.
  const sessions = isCurrent ? data?.results.filter((each) => [each.asset_id, each.user_id].includes(id)) : undefined;
  const rows = sessions?.map((session): GlimpseRow => ({
    key: session.id,
    name: partsOfName('hostname' in record ? session.user : session.asset)[0],
    to: catalogue.link('sessions', 'detail', { id: session.id }),
    detail: partsOfName(session.system_user)[0],
    aside: <When session={session} />,
  }));
  // An end alone leaves the period's start open.
  const all = { activeTab: 'AllList', ...filter, date_end: DateTime.now().toISODate() };
  return (
    <Glimpse
      title={t('sessions:recent')}
      rows={rows}
      empty={t('sessions:recent.none')}
      error={error}
      onRetry={refetch}
      links={rows?.length ? [{ text: t('sessions:recent.all'), to: catalogue.link('sessions', 'list', all) }] : []}
    />
  );
}
