import { Button, Link, makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { outcomeOf, type TicketRow, type TicketStep } from '@contract/tickets/tickets';
import { Card } from '@kit/ui/Card';
import { Modal } from '@kit/ui/Modal';
import { useTools } from '@kit/ui/useTools';
import { DateValue, Status } from '@kit/values/basicFormatters';
import { NameParts } from '@kit/values/NameParts';
import { OutcomeStatus, OutcomeValue } from '../ticket';

const useStyles = makeStyles({
  steps: { margin: 0, padding: 0, listStyleType: 'none' },
  step: {
    position: 'relative',
    display: 'grid',
    justifyItems: 'start',
    gap: '2px',
    marginLeft: '4px',
    padding: '0 0 16px 16px',
    borderLeft: `2px solid ${tokens.colorNeutralStroke2}`,
    overflowWrap: 'anywhere',
    ':last-child': { paddingBottom: 0, borderLeftColor: 'transparent' },
    '::before': {
      content: '""',
      position: 'absolute',
      top: 0,
      left: '-6px',
      width: '10px',
      height: '10px',
      borderRadius: tokens.borderRadiusCircular,
      backgroundColor: tokens.colorNeutralStroke1,
    },
    '&[aria-current]::before': { backgroundColor: tokens.colorBrandBackground },
  },
  name: { marginTop: '-5px', fontWeight: tokens.fontWeightSemibold },
  quiet: { color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
  names: { margin: 0, paddingLeft: '20px', overflowWrap: 'anywhere' },
});

interface EntryProps {
  title: string;
  isCurrent?: boolean;
  who?: string;
  when?: string;
  children?: ReactNode;
}

function Entry({ title, isCurrent, who, when, children }: EntryProps): ReactNode {
  const styles = useStyles();
  return (
    <li className={styles.step} aria-current={isCurrent ? 'step' : undefined}>
      <span className={styles.name}>{title}</span>
      {children}
      {who && <NameParts text={who} />}
      {when && (
        <span className={styles.quiet}>
          <DateValue value={when} />
        </span>
      )}
    </li>
  );
}

function Level({ ticket, step }: { ticket: TicketRow; step: TicketStep }): ReactNode {
  const styles = useStyles();
  const { dialogs, t } = useTools();
  const { approval_level: level, state, assignees_display: names } = step;
  const title = t('tickets:level', { level });
  const isCurrent = ticket.status === 'open' && level === ticket.approval_step;
  const showApprovers = (): void =>
    void dialogs.open((close) => (
      <Modal title={title} onClose={close} buttons={<Button onClick={() => close()}>{t('close')}</Button>}>
        <ul className={styles.names}>
          {names.map((name) => (
            <li key={name}>
              <NameParts text={name} />
            </li>
          ))}
        </ul>
      </Modal>
    ));
  const status = (): ReactNode => {
    if (level === ticket.approval_step) return <OutcomeValue row={ticket} />;
    if (state === 'notified') return <Status tone="off">{t('tickets:notReached')}</Status>;
    return <OutcomeStatus outcome={state} />;
  };
  const decided = state !== 'notified' && {
    who: step.processor_display || (state === 'closed' ? ticket.applicant_display : undefined),
    when: step.approval_date,
  };
  return (
    <Entry title={title} isCurrent={isCurrent} {...decided}>
      {status()}
      <Link onClick={showApprovers}>{t('tickets:approverCount', { count: names.length })}</Link>
    </Entry>
  );
}

export function Progress({ ticket }: { ticket: TicketRow }): ReactNode {
  const styles = useStyles();
  const { t } = useTools();
  return (
    <Card title={t('tickets:progress')}>
      <ol className={styles.steps}>
        <Entry title={t('tickets:opened')} who={ticket.applicant_display} when={ticket.date_created}>
          <span>{ticket.type_display}</span>
        </Entry>
        {ticket.process_map.map((step) => (
          <Level key={step.approval_level} ticket={ticket} step={step} />
        ))}
        {outcomeOf(ticket) === 'approved' && <Entry title={t('tickets:finished')} when={ticket.date_updated} />}
      </ol>
    </Card>
  );
}
