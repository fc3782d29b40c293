import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { TicketRow } from '@contract/tickets/tickets';
import { useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { readableName } from '@kit/values/NameParts';
import { RelativeTime } from '@kit/values/RelativeTime';
import { useOperation } from '@store/hooks';

const useStyles = makeStyles({
  list: { display: 'grid', gap: '12px', margin: 0, padding: 0, listStyleType: 'none', overflowWrap: 'anywhere' },
  head: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'baseline',
    columnGap: '8px',
    '& time': { color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
  },
  author: { fontWeight: tokens.fontWeightSemibold },
  body: { margin: '2px 0 0', whiteSpace: 'pre-wrap' },
});

export function Conversation({ ticket }: { ticket: TicketRow }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { data, error, refetch } = useOperation('ticketComments', { ticket_id: ticket.id });
  return (
    <Card title={t('tickets:conversation')}>
      {data ? (
        <ol className={styles.list}>
          {data.map(({ id, user_display: author, body, date_created: time }) => (
            <li key={id}>
              <div className={styles.head}>
                <span className={styles.author}>{readableName(author)}</span>
                <RelativeTime time={time} alsoAbsolute />
              </div>
              <p className={styles.body}>{body}</p>
            </li>
          ))}
        </ol>
      ) : error ? (
        <LoadFailure error={error} onRetry={refetch} />
      ) : (
        <Loading />
      )}
    </Card>
  );
}
