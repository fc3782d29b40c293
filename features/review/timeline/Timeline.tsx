import { Button } from '@fluentui/react-components';
import { DateTime } from 'luxon';
import { type ReactNode, useState } from 'react';
import { isObject, type Json, type Row, textOf, textsOf } from '@contract/api/json';
import { Changes, hasLogIds } from '@features/audits/public';
import { Ruling, wasRuledOn } from '@features/sessions/public';
import { DateRangePicker } from '@kit/list/search/DateRangePicker';
import { periodParameters, readRange } from '@kit/list/search/period';
import { usePageQuery } from '@kit/list/views/useViewQuery';
import { isInRoot } from '@kit/registry/access';
import { TextLink } from '@kit/ui/TextLink';
import { useTools } from '@kit/ui/useTools';
import { CodeValue, Status } from '@kit/values/basicFormatters';
import { useTimeline } from '../data/queries';
import { EVENT_KINDS, type EventKind, type TimelineEvent } from '../data/timeline';
import { Time } from '../parts/links';
import { type ResultColumn, ResultTable } from '../parts/ResultTable';
import { Column, Note, WhenRead } from '../parts/ReviewFrame';
import { Toggles } from '../parts/Toggles';

const DAYS = 30;
const FIRST_LIMIT = 200;
const LARGEST_LIMIT = 1000;

const joined = (...parts: (Json | undefined)[]): string => parts.map(textOf).filter(Boolean).join(' · ');

function What({ event: { kind, row } }: { event: TimelineEvent }): ReactNode {
  const { catalogue, viewer, t } = useTools();
  const failure = (text: string): ReactNode => <Status tone="bad">{text}</Status>;
  switch (kind) {
    case 'login':
      return row.status ? t('review:signedIn') : failure(joined(t('review:signInFailed'), row.reason_display));
    case 'session':
      return row.is_success === false
        ? failure(t('review:connectionFailed'))
        : t('review:connected', { name: textOf(row.system_user) });
    case 'command':
    case 'batch':
      return (
        <>
          <CodeValue value={row.input ?? row.command} /> {wasRuledOn(row) && <Ruling row={row} />}
        </>
      );
    case 'transfer': {
      const text = joined(row.operate_display, row.filename);
      return row.is_success === false ? failure(joined(t('review:failed'), text)) : text;
    }
    case 'change':
    case 'account': {
      const action = (['create', 'update', 'delete', 'view', 'export', 'add', 'remove'] as const).find(
        (each) => each === row.action,
      );
      const text = joined(action ? t(`review:did.${action}`) : row.action, row.resource_type, row.resource);
      const day = textOf(row.datetime).slice(0, 10).replaceAll('/', '-');
      const query = { user: textOf(row.user_id) || textOf(row.user), date_start: day, date_end: day };
      // An entry of another organisation is not in this one's log.
      const isHere = isInRoot(viewer) || row.org_id === viewer.organisation?.id;
      return (
        <>
          <TextLink to={isHere ? catalogue.link('operationLogs', 'list', query) : undefined}>{text}</TextLink>{' '}
          {kind === 'account' && t('review:doneBy', { name: textOf(row.user) })}
          {action === 'update' && isObject(row.changes) && (
            <div>
              <Changes row={row} />
            </div>
          )}
        </>
      );
    }
    case 'password':
      return t('review:passwordChangedBy', { name: textOf(row.change_by) });
  }
}

function Where({ event: { kind, row } }: { event: TimelineEvent }): ReactNode {
  const { catalogue } = useTools();
  const [host, ...others] = textsOf(row.hosts_display);
  if (kind === 'batch') return others.length > 0 ? `${host} +${others.length}` : host;
  const session = kind === 'session' ? row.id : row.session;
  return <TextLink to={catalogue.link('sessions', 'detail', { id: textOf(session) })}>{textOf(row.asset)}</TextLink>;
}

const SEARCHED = [
  'input',
  'command',
  'asset',
  'system_user',
  'filename',
  'resource',
  'resource_type',
  'ip',
  'remote_addr',
];
const textOfEvent = ({ row }: TimelineEvent): string => joined(...SEARCHED.map((name) => row[name]));

export function Timeline({ user }: { user: Row }): ReactNode {
  const { viewer, t } = useTools();
  const [query, change] = usePageQuery();
  const [now] = useState(() => DateTime.now());
  const [kinds, setKinds] = useState<EventKind[]>([]);
  const [limit, setLimit] = useState(FIRST_LIMIT);
  const range = readRange(query, DAYS, now);
  const reading = useTimeline({
    user: { id: textOf(user.id), name: textOf(user.name), username: textOf(user.username) },
    hasIds: hasLogIds(viewer),
    period: periodParameters(range),
    kinds: kinds.length > 0 ? kinds : EVENT_KINDS,
    limit,
  });
  /** Past the largest limit the period moves instead, so that every event can be reached. */
  const showOlder = (oldest: number): void => {
    if (limit < LARGEST_LIMIT) setLimit(LARGEST_LIMIT);
    // Times come in whole seconds, and the oldest one may have more events.
    else change({ date_start: range.start?.toISO() ?? undefined, date_end: new Date(oldest + 999).toISOString() });
  };
  const columns: ResultColumn<TimelineEvent>[] = [
    { title: 'review:time', cell: ({ time }) => <Time time={time} />, isNarrow: true },
    { title: 'review:event', cell: ({ kind }) => t(`review:event.${kind}`), isNarrow: true },
    { title: 'review:what', cell: (event) => <What event={event} /> },
    { title: 'review:asset', cell: (event) => <Where event={event} />, isNarrow: true },
    { title: 'review:address', cell: ({ row }) => textOf(row.ip ?? row.remote_addr), isNarrow: true },
  ];
  const options = EVENT_KINDS.map((key) => ({ key, text: t(`review:event.${key}`) }));
  return (
    <WhenRead reading={reading}>
      {({ events, hasMore }) => (
        <Column isBusy={reading.isFetching}>
          <ResultTable
            label={t('navigation:timeline')}
            items={events}
            columns={columns}
            textOf={textOfEvent}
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
