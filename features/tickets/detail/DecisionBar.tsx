import { makeStyles, Textarea, tokens } from '@fluentui/react-components';
import { CheckmarkRegular } from '@fluentui/react-icons/svg/checkmark';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import { type ReactNode, useRef } from 'react';
import { isBlank } from '@contract/json';
import { isRequestType, type TicketRow, waitsFor } from '@contract/tickets';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope, isComposing } from '@kit/commands/CommandScope';
import { useDraftText } from '@kit/form/useDraft';
import { useTools } from '@kit/ui/useTools';
import { summaryOf } from './facts';

const DECISIONS = {
  approve: { operation: 'approveTicket', keys: 'a', icon: <CheckmarkRegular /> },
  reject: { operation: 'rejectTicket', keys: 'x', icon: <DismissRegular /> },
  withdraw: { operation: 'closeTicket', keys: undefined, icon: undefined },
} as const;

type Decision = keyof typeof DECISIONS;

const useStyles = makeStyles({
  root: {
    // On a phone the whole page scrolls, and the buttons stay in view.
    position: 'sticky',
    bottom: 0,
    backgroundColor: tokens.colorNeutralBackground1,
    display: 'flex',
    justifyContent: 'flex-end',
    flexWrap: 'wrap',
    alignItems: 'flex-end',
    gap: '8px',
    padding: '10px 0',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
  },
  box: { flex: '1 1 280px' },
});

function asksForNothing({ type, meta }: TicketRow): boolean {
  return isRequestType(type) && [meta.apply_assets ?? meta.apply_applications, meta.apply_system_users].some(isBlank);
}

/** The comment box and what can be done to the ticket. A decision takes any typed text along as a comment. */
export function DecisionBar({ ticket, alwaysAsks }: { ticket: TicketRow; alwaysAsks: boolean }): ReactNode {
  const styles = useStyles();
  const { viewer, client, dialogs, notify, reportFailure, t } = useTools();
  const [text, setText] = useDraftText(`comment ${ticket.id}`);
  const box = useRef<HTMLTextAreaElement>(null);
  const isBusy = useRef(false);
  const { id, title: name } = ticket;
  const closed = ticket.status === 'closed' ? t('tickets:blocked.closed') : undefined;

  /** The comment goes first, since a closed ticket takes no more. */
  const send = async (decision?: Decision): Promise<void> => {
    if (isBusy.current) return;
    isBusy.current = true;
    try {
      if (text.trim()) {
        await client.call('commentOnTicket', { ticket_id: id }, { body: text, ticket: id });
        setText((typed) => (typed === text ? '' : typed));
      }
      if (!decision) return;
      await client.call(DECISIONS[decision].operation, { id }, {});
      notify({ intent: 'success', text: t(`tickets:${decision}.done`, { name }) });
    } catch (error) {
      reportFailure(error, t('action.failed', { action: t(`tickets:${decision ?? 'reply'}`) }));
    } finally {
      isBusy.current = false;
    }
  };
  const confirm = (decision: Decision): Promise<boolean> =>
    dialogs.confirm({
      title: t(`tickets:${decision}.question`, { name }),
      names: [ticket.applicant_display, summaryOf(ticket)].filter(Boolean),
      confirm: t(`tickets:${decision}`),
      isDangerous: decision !== 'approve',
      work: () => send(decision),
    });
  const commandFor = (decision: Decision, asks: boolean): Command => ({
    id: decision,
    title: t(`tickets:${decision}`),
    icon: DECISIONS[decision].icon,
    keys: DECISIONS[decision].keys,
    blocked: closed ?? (decision === 'approve' && asksForNothing(ticket) ? t('tickets:blocked.empty') : undefined),
    run: () => void (asks ? confirm(decision) : send(decision)),
  });

  const me = viewer.profile.id;
  const offered: Decision[] = [
    ...(ticket.applicant === me ? (['withdraw'] as const) : []),
    ...(waitsFor({ ...ticket, status: 'open' }, me) ? (['reject', 'approve'] as const) : []),
  ];
  const reply: Command = {
    id: 'reply',
    title: t('tickets:reply'),
    keys: 'mod+enter',
    blocked: closed,
    run: () => void send(),
  };
  const write: Command = {
    id: 'write',
    title: t('tickets:write'),
    keys: 'c',
    blocked: closed,
    run: () => box.current?.focus(),
  };
  return (
    <div className={styles.root}>
      {/* A stray key must not decide a ticket, so keys and the palette always ask. */}
      <CommandScope
        title={name}
        rank="selection"
        commands={[...offered.toReversed().map((decision) => commandFor(decision, true)), write, reply]}
      />
      <Textarea
        ref={box}
        className={styles.box}
        size="small"
        aria-label={t('tickets:write')}
        placeholder={closed ?? t('tickets:write')}
        disabled={!!closed}
        value={text}
        onChange={(_, { value }) => setText(value)}
        onKeyDown={({ key, nativeEvent }) => key === 'Escape' && !isComposing(nativeEvent) && box.current?.blur()}
      />
      <CommandButton command={reply} />
      {offered.map((decision) => (
        <CommandButton
          key={decision}
          command={commandFor(decision, alwaysAsks || decision === 'withdraw')}
          appearance={decision === 'approve' ? 'primary' : undefined}
        />
      ))}
    </div>
  );
}
