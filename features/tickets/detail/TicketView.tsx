import { makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { TicketRow } from '@contract/tickets/tickets';
import { PHONE } from '@kit/ui/layout';
import { Conversation } from './Conversation';
import { DecisionBar } from './DecisionBar';
import { Progress } from './Progress';
import { TicketCards } from './TicketCards';

const column = { display: 'flex', flexDirection: 'column', gap: '16px', minWidth: 0 } as const;

const useStyles = makeStyles({
  root: { flex: 1, minWidth: 0, minHeight: 0, display: 'flex', flexDirection: 'column' },
  scroller: {
    flex: 1,
    display: 'flex',
    flexWrap: 'wrap',
    alignContent: 'flex-start',
    gap: '16px',
    paddingBottom: '16px',
    overflowY: 'auto',
    outlineOffset: '-2px',
    [PHONE]: { flex: 'none', overflowY: 'visible' },
  },
  main: { ...column, flex: '100 1 420px' },
  side: { ...column, flex: '1 1 270px' },
});

/** One ticket, whole. In the queue every decision asks first, since the next ticket takes the place of this one. */
export function TicketView({ ticket, isInQueue = false }: { ticket: TicketRow; isInQueue?: boolean }): ReactNode {
  const styles = useStyles();
  return (
    <div className={styles.root}>
      {/* eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard has to be able to scroll it */}
      <section className={styles.scroller} aria-label={ticket.title} tabIndex={0}>
        <div className={styles.main}>
          <TicketCards ticket={ticket} />
          <Conversation ticket={ticket} />
        </div>
        <div className={styles.side}>
          <Progress ticket={ticket} />
        </div>
      </section>
      <DecisionBar ticket={ticket} alwaysAsks={isInQueue} />
    </div>
  );
}
