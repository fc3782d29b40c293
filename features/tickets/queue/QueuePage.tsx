import { makeStyles, tokens } from '@fluentui/react-components';
import { CheckmarkCircleRegular } from '@fluentui/react-icons/svg/checkmark-circle';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { Keys } from '@kit/commands/Keys';
import { PHONE, TRUNCATE } from '@kit/ui/layout';
import { PageFrame } from '@kit/ui/PageFrame';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { readableName } from '@kit/values/NameParts';
import { RelativeTime } from '@kit/values/RelativeTime';
import { useRecord } from '@store/hooks';
import { announceChange } from '@store/refreshing';
import { TicketView } from '../detail/TicketView';
import { source } from '../ticket';
import { useWaitingTickets } from '../waiting';

const quiet = { color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 } as const;

const useStyles = makeStyles({
  root: { flex: 1, minHeight: 0, display: 'flex', gap: '16px', [PHONE]: { flex: 'none', flexDirection: 'column' } },
  list: {
    flexShrink: 0,
    width: '290px',
    margin: 0,
    padding: '2px',
    overflowY: 'auto',
    listStyleType: 'none',
    [PHONE]: { width: 'auto', maxHeight: '176px' },
  },
  item: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) auto',
    gap: '2px 8px',
    width: '100%',
    padding: '8px 10px',
    border: 'none',
    borderRadius: tokens.borderRadiusMedium,
    backgroundColor: 'transparent',
    color: 'inherit',
    font: 'inherit',
    textAlign: 'left',
    cursor: 'pointer',
    ':hover': { backgroundColor: tokens.colorNeutralBackground1Hover },
    '&[aria-current="true"]': {
      backgroundColor: tokens.colorNeutralBackground1Selected,
      boxShadow: `inset 3px 0 0 ${tokens.colorBrandStroke1}`,
    },
    '& time': quiet,
  },
  title: { ...TRUNCATE, gridColumn: '1 / -1', fontWeight: tokens.fontWeightSemibold },
  applicant: { ...TRUNCATE, ...quiet },
  hints: { ...quiet, display: 'flex', alignItems: 'center', gap: '14px', [PHONE]: { display: 'none' } },
});

const HINTS = [
  ['j+k', 'tickets:move'],
  ['a', 'tickets:approve'],
  ['x', 'tickets:reject'],
  ['c', 'tickets:write'],
] as const;

/** A list does not say what a ticket asks for, so nothing can be decided until the record has been read. */
function WholeTicket({ id }: { id: string }): ReactNode {
  const { data, error, refetch } = useRecord(source, id);
  if (!data) return error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />;
  return <TicketView ticket={data} isInQueue />;
}

/** What waits for the viewer, oldest first. Deciding one ticket brings up the next. */
export default function QueuePage(): ReactNode {
  const styles = useStyles();
  const { dispatch, t } = useTools();
  const page = useWaitingTickets();
  const tickets = page.data;
  // By id, so that no arrival moves the cursor. Once that ticket is gone, the one that took its place follows.
  const [cursor, setCursor] = useState({ id: '', index: 0 });
  const current = tickets?.find(({ id }) => id === cursor.id) ?? tickets?.[cursor.index] ?? tickets?.at(-1);
  const index = current && tickets ? tickets.indexOf(current) : 0;
  if (current && (current.id !== cursor.id || index !== cursor.index)) setCursor({ id: current.id, index });
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [cursor]);

  if (!tickets || !current)
    return (
      <PageFrame>
        {page.error ? (
          <LoadFailure error={page.error} onRetry={page.refetch} />
        ) : tickets ? (
          <Placeholder icon={<CheckmarkCircleRegular />} title={t('tickets:clear')} detail={t('tickets:clearHint')} />
        ) : (
          <Loading />
        )}
      </PageFrame>
    );

  const moveTo = (wanted: number): void => setCursor({ id: (tickets[wanted] ?? current).id, index });
  const commands: Command[] = [
    { id: 'next', title: t('list.nextRow'), keys: 'j', keysOnly: true, run: () => moveTo(index + 1) },
    { id: 'previous', title: t('list.previousRow'), keys: 'k', keysOnly: true, run: () => moveTo(index - 1) },
    { id: 'refresh', title: t('refresh'), keys: 'r', run: () => announceChange(dispatch, 'tickets') },
  ];
  const hints = (
    <span className={styles.hints} aria-hidden>
      {HINTS.map(([keys, title]) => (
        <span key={keys}>
          <Keys keys={keys} /> {t(title)}
        </span>
      ))}
    </span>
  );
  return (
    <PageFrame count={tickets.length} actions={hints}>
      <CommandScope title={t('navigation:approvalQueue')} rank="page" commands={commands} />
      <div className={styles.root}>
        <ul ref={list} className={styles.list} aria-label={t('navigation:approvalQueue')}>
          {tickets.map((ticket, place) => (
            <li key={ticket.id}>
              <button
                type="button"
                className={styles.item}
                aria-current={ticket === current}
                title={ticket.title}
                onClick={() => moveTo(place)}
              >
                <span className={styles.title}>{ticket.title}</span>
                <span className={styles.applicant}>{readableName(ticket.applicant_display)}</span>
                <RelativeTime time={ticket.date_created} />
              </button>
            </li>
          ))}
        </ul>
        <WholeTicket key={current.id} id={current.id} />
      </div>
    </PageFrame>
  );
}
