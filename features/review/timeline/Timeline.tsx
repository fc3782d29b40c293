import { Button } from '@fluentui/react-components';
import { DateTime } from 'luxon';
import { type ReactNode, useState } from 'react';
import { type Json, textOf } from '@contract/json';
import { DateRangePicker } from '@kit/list/DateRangePicker';
import { usePageQuery } from '@kit/list/useViewQuery';
import { readView } from '@kit/list/view';
import { useText } from '@kit/text/useText';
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
const DANGEROUS = 5;

const joined = (...parts: (Json | undefined)[]): string => parts.map(textOf).filter(Boolean).join(' · ');

function What({ event: { kind, row } }: { event: TimelineEvent }): ReactNode {
  const { catalogue, t } = useTools();
  const failure = (text: string): ReactNode => <Status tone="bad">{text}</Status>;
  switch (kind) {
    case 'login':
      return row.status ? t('review:signedIn') : failure(joined(t('review:signInFailed'), row.reason_display));
    case 'session':
      return row.is_success === false
        ? failure(t('review:connectionFailed'))
        : t('review:connected', { name: textOf(row.system_user) });
    case 'command':
      return (
        <>
          <CodeValue value={row.input} /> {row.risk_level === DANGEROUS && failure(textOf(row.risk_level_display))}
        </>
      );
    case 'transfer': {
      const text = joined(row.operate_display, row.filename);
      return row.is_success === false ? failure(joined(t('review:failed'), text)) : text;
    }
    case 'change': {
      const action = (['create', 'update', 'delete', 'view', 'export'] as const).find((each) => each === row.action);
      const text = joined(action ? t(`review:did.${action}`) : row.action, row.resource_type, row.resource);
      const day = textOf(row.datetime).slice(0, 10).replaceAll('/', '-');
      const query = { user: textOf(row.user), date_start: day, date_end: day };
      return <TextLink to={catalogue.link('operationLogs', 'list', query)}>{text}</TextLink>;
    }
    case 'password':
      return t('review:passwordChangedBy', { name: textOf(row.change_by) });
  }
}

function Where({ event: { kind, row } }: { event: TimelineEvent }): ReactNode {
  const { catalogue } = useTools();
  const session = kind === 'session' ? row.id : row.session;
  return <TextLink to={catalogue.link('sessions', 'detail', { id: textOf(session) })}>{textOf(row.asset)}</TextLink>;
}

const SEARCHED = ['input', 'asset', 'system_user', 'filename', 'resource', 'resource_type', 'ip', 'remote_addr'];
const textOfEvent = ({ row }: TimelineEvent): string => joined(...SEARCHED.map((name) => row[name]));

export function Timeline({ name, username }: { name: string; username: string }): ReactNode {
  const t = useText();
  const [query, change] = usePageQuery();
  const [now] = useState(() => DateTime.now());
  const [kinds, setKinds] = useState<EventKind[]>([]);
  const [limit, setLimit] = useState(FIRST_LIMIT);
  const range = readView(query, { days: DAYS }, FIRST_LIMIT, now).range ?? { start: now, end: now };
  const reading = useTimeline({
    ...{ name, username, limit, kinds: kinds.length > 0 ? kinds : EVENT_KINDS },
    ...{ from: range.start.toJSDate().toISOString(), to: range.end.toJSDate().toISOString() },
  });
  const columns: ResultColumn<TimelineEvent>[] = [
    { title: 'review:time', cell: ({ time }) => <Time time={time} />, isNarrow: true },
    { title: 'review:event', cell: ({ kind }) => t(`review:event.${kind}`), isNarrow: true },
    { title: 'review:what', cell: (event) => <What event={event} /> },
    { title: 'review:asset', cell: (event) => <Where event={event} /> },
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
                {hasMore && limit < LARGEST_LIMIT && (
                  <Button size="small" onClick={() => setLimit(LARGEST_LIMIT)}>
                    {t('review:older')}
                  </Button>
                )}
                {hasMore && <Note text="review:cutShort" />}
              </>
            )}
          />
        </Column>
      )}
    </WhenRead>
  );
}
