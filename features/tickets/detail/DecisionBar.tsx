import { makeStyles, Textarea, tokens } from '@fluentui/react-components';
import { CheckmarkRegular } from '@fluentui/react-icons/svg/checkmark';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import { type ReactNode, useRef } from 'react';
import { isBlank } from '@contract/api/json';
import { hasExtension } from '@contract/settings/publicSettings';
import { isRequestType, type TicketRow, waitsFor } from '@contract/tickets/tickets';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope, isComposing } from '@kit/commands/CommandScope';
import { useOnce } from '@kit/commands/useOnce';
import { useDraftText } from '@kit/form/useDraft';
import { useTools } from '@kit/ui/useTools';
import { Facts } from '@kit/values/Facts';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { CutsDialog } from './CutsDialog';
import { requestedFacts, summaryOf } from './facts';
import { cutDown, type Cuts } from './terms';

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
  box: { flex: '1 1 200px' },
});

function asksForNothing({ type, meta }: TicketRow): boolean {
  return isRequestType(type) && [meta.apply_assets ?? meta.apply_applications, meta.apply_system_users].some(isBlank);
}

/** What the line that names targets and accounts leaves unsaid. */
function Terms({ ticket }: { ticket: TicketRow }): ReactNode {
  const facts = requestedFacts(ticket).filter(({ field }) => !field.endsWith('_display'));
  return <Facts resource="tickets" row={ticket} facts={facts} fields={undefined} />;
}

/** The comment box and what can be done to the ticket. A decision takes any typed text along as a comment. */
export function DecisionBar({ ticket, alwaysAsks }: { ticket: TicketRow; alwaysAsks: boolean }): ReactNode {
  const styles = useStyles();
  const { viewer, send, dialogs, notify, reportFailure, t } = useTools();
  const [text, setText] = useDraftText(`comment ${ticket.id}`);
  const box = useRef<HTMLTextAreaElement>(null);
  const once = useOnce();
  const { id, title: name, approval_step: level } = ticket;
  const me = viewer.profile.id;
  const hasLevels = ticket.process_map.length > 1;
  // The button stays where it was, so a late second click must not pass this level too.
  const hasPassedEarlier = ticket.process_map[level - 2]?.processor === me;
  const closed = ticket.status === 'closed' ? t('tickets:blocked.closed') : undefined;

  const wording = (decision: Decision, kind: 'question' | 'done'): string =>
    hasLevels && decision !== 'withdraw'
      ? t(`tickets:${decision}.${kind}AtLevel`, { name, level })
      : t(`tickets:${decision}.${kind}`, { name });
  /** A core applies a decision to whichever level is current, so the ticket is read again first. */
  const hasMovedOn = async (): Promise<boolean> =>
    (await send(resourceApi('tickets').get, { id })).approval_step !== level;
  /** The comment goes first, since a closed ticket takes no more. */
  const post = async (decision?: Decision, cuts?: Cuts): Promise<void> => {
    try {
      if ((decision === 'approve' || decision === 'reject') && (await hasMovedOn()))
        return notify({ intent: 'warning', text: t('tickets:movedOn', { name, level }) });
      if (text.trim()) {
        await send(operationApi('commentOnTicket'), {
          parameters: { ticket_id: id },
          body: { body: text, ticket: id },
        });
        setText((typed) => (typed === text ? '' : typed));
      }
      if (!decision) return;
      await send(operationApi(DECISIONS[decision].operation), {
        parameters: { id },
        body: { approval_level: level, ...cuts },
      });
      notify({ intent: 'success', text: wording(decision, 'done') });
    } catch (error) {
      reportFailure(error, t('action.failed', { action: t(`tickets:${decision ?? 'reply'}`) }));
    }
  };
  const submit = async (decision?: Decision, cuts?: Cuts): Promise<void> => {
    // Never counted as done, since the next quick press may be meant for the queue's next ticket.
    await once(() => post(decision, cuts).then(() => false));
  };
  const grants = (decision: Decision): boolean => decision === 'approve' && isRequestType(ticket.type);
  const confirm = (decision: Decision, cuts?: Cuts): Promise<boolean> =>
    dialogs.confirm({
      title: wording(decision, 'question'),
      body: hasPassedEarlier && decision === 'approve' && t('tickets:passedEarlier'),
      names: [ticket.applicant_display, summaryOf(cutDown(ticket, cuts))].filter(Boolean),
      preview: grants(decision) && <Terms ticket={cutDown(ticket, cuts)} />,
      confirm: t(`tickets:${decision}`),
      isDangerous: decision !== 'approve',
      work: () => submit(decision, cuts),
    });
  const commandFor = (decision: Decision, asks: boolean): Command => ({
    id: decision,
    title: t(`tickets:${decision}`),
    icon: DECISIONS[decision].icon,
    keys: DECISIONS[decision].keys,
    blocked: closed ?? (decision === 'approve' && asksForNothing(ticket) ? t('tickets:blocked.empty') : undefined),
    run: () => void (asks || grants(decision) ? confirm(decision) : submit(decision)),
  });

  const offered: Decision[] = [
    ...(ticket.applicant === me ? (['withdraw'] as const) : []),
    ...(waitsFor({ ...ticket, status: 'open' }, me) && !ticket.needs_approver ? (['reject', 'approve'] as const) : []),
  ];
  const approveLess: Command = {
    ...commandFor('approve', true),
    id: 'approveLess',
    title: t('tickets:cuts'),
    icon: undefined,
    keys: 'shift+a',
    run: () =>
      void dialogs
        .open<Cuts>((close) => <CutsDialog ticket={ticket} onClose={close} />)
        .then((cuts) => cuts && confirm('approve', cuts)),
  };
  const mayCut = !closed && offered.some(grants) && hasExtension(viewer.settings, 'requestTerms');
  const reply: Command = {
    id: 'reply',
    title: t('tickets:reply'),
    keys: 'mod+enter',
    blocked: closed,
    run: () => void submit(),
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
        commands={[
          ...offered.toReversed().map((decision) => commandFor(decision, true)),
          ...(mayCut ? [approveLess] : []),
          write,
          reply,
        ]}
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
      {mayCut && <CommandButton command={approveLess} />}
      {offered.map((decision) => (
        <CommandButton
          key={decision}
          command={commandFor(decision, alwaysAsks || hasPassedEarlier || decision === 'withdraw')}
          appearance={decision === 'approve' ? 'primary' : undefined}
        />
      ))}
    </div>
  );
}
