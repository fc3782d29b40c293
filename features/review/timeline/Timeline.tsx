import { Button } from '@fluentui/react-components';
import { DateTime } from 'luxon';
import { type ReactNode, useMemo, useState } from 'react';
import { hasLogIds } from '@features/audits/public';
import { LocalList } from '@kit/list/LocalList';
import { DateRangePicker } from '@kit/list/search/DateRangePicker';
import { periodParameters, readRange } from '@kit/list/search/period';
import { usePageQuery } from '@kit/list/views/useViewQuery';
import { useTools } from '@kit/ui/useTools';
import { useTimeline } from '../data/queries';
import { EVENT_KINDS, type EventKind, HOST_KINDS, type TimelineEvent, type TimelineSubject } from '../data/timeline';
import { namedPerson } from '../parts/named';
import { Column, Note, WhenRead } from '../parts/ReviewFrame';
import { Toggles } from '../parts/Toggles';
import { eventColumns } from './eventColumns';

const DAYS = 30;
const FIRST_LIMIT = 200;
const LARGEST_LIMIT = 1000;

const keyOf = ({ row }: TimelineEvent): string => row.id;

export function Timeline(subject: TimelineSubject): ReactNode {
  const { viewer, language, t } = useTools();
  const isHost = 'asset' in subject;
  const offered = isHost ? HOST_KINDS : EVENT_KINDS.filter((kind) => kind !== 'forward' || hasLogIds(viewer));
  const [query, change] = usePageQuery();
  const [now] = useState(() => DateTime.now());
  const [kinds, setKinds] = useState<EventKind[]>([]);
  const [limit, setLimit] = useState(FIRST_LIMIT);
  const range = readRange(query, DAYS, now);
  const reading = useTimeline({
    ...(isHost ? { asset: { id: subject.asset.id } } : { user: namedPerson(subject.user) }),
    hasIds: hasLogIds(viewer),
    period: periodParameters(range),
    kinds: kinds.length > 0 ? kinds : offered,
    limit,
  });
  /** Past the largest limit the period moves instead, so that every event can be reached. */
  const showOlder = (oldest: number): void => {
    if (limit < LARGEST_LIMIT) setLimit(LARGEST_LIMIT);
    // Times come in whole seconds, and the oldest one may have more events.
    else change({ date_start: range.start?.toISO() ?? undefined, date_end: new Date(oldest + 999).toISOString() });
  };
  const columns = useMemo(() => eventColumns(t, language, isHost), [t, language, isHost]);
  const options = offered.map((key) => ({ key, text: t(`review:event.${key}`) }));
  return (
    <WhenRead reading={reading}>
      {({ events, hasMore }) => (
        <Column isBusy={reading.isFetching}>
          <LocalList
            id={isHost ? 'hostTimeline' : 'timeline'}
            rows={events}
            keyOf={keyOf}
            columns={columns}
            empty="review:noEvents"
            tools={() => (
              <>
                <DateRangePicker range={range} onChange={change} />
                <Toggles label={t('review:event')} options={options} chosen={kinds} onChange={setKinds} />
                {hasMore && (
                  <Button size="small" onClick={() => showOlder(events.at(-1)?.time ?? 0)}>
                    {t('review:older')}
                  </Button>
                )}
                {range.isStandIn && <Note text="range.standIn" />}
                {hasMore && <Note text="review:cutShort" />}
              </>
            )}
          />
        </Column>
      )}
    </WhenRead>
  );
}
