import { Button, DialogTitle, makeStyles, mergeClasses, Switch, tokens } from '@fluentui/react-components';
import { CheckmarkRegular } from '@fluentui/react-icons/svg/checkmark';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import { MailInboxCheckmarkRegular } from '@fluentui/react-icons/svg/mail-inbox-checkmark';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { SiteMessageRow } from '@contract/endpoints/messages';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { ModalSurface } from '@kit/ui/Modal';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { RelativeTime } from '@kit/values/RelativeTime';
import { usePage } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';
import { unreadCounted } from './inbox';
import { MessageDialog } from './MessageDialog';

const PAGE_SIZE = 15;
const resource = 'siteMessages';

const useStyles = makeStyles({
  surface: {
    display: 'flex',
    flexDirection: 'column',
    gap: '8px',
    width: '420px',
    maxWidth: '100vw',
    height: '100dvh',
    maxHeight: 'none',
    margin: '0 0 0 auto',
    padding: '14px 12px',
    borderRadius: 0,
  },
  bar: { display: 'flex', alignItems: 'center', justifyContent: 'space-between', gap: '8px' },
  title: { paddingLeft: '8px' },
  list: { flex: 1, margin: 0, padding: '2px', overflowY: 'auto', listStyleType: 'none' },
  item: {
    display: 'flex',
    alignItems: 'center',
    borderRadius: tokens.borderRadiusMedium,
    ':is(:hover, :focus-within)': { backgroundColor: tokens.colorNeutralBackground1Hover },
  },
  open: {
    flex: 1,
    minWidth: 0,
    display: 'grid',
    gap: '2px',
    padding: '8px',
    border: 'none',
    backgroundColor: 'transparent',
    color: 'inherit',
    font: 'inherit',
    textAlign: 'left',
    overflowWrap: 'anywhere',
    cursor: 'pointer',
    '& time': { color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
  },
  unread: { '& > span': { fontWeight: tokens.fontWeightSemibold } },
});

interface DrawerProps {
  onClose: () => void;
}

export default function Drawer({ onClose }: DrawerProps): ReactNode {
  const styles = useStyles();
  const { send, dialogs, dispatch, navigate, reportFailure, t } = useTools();
  const [limit, setLimit] = useState(PAGE_SIZE);
  const [showsRead, setShowsRead] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  const closeButton = useRef<HTMLButtonElement>(null);
  const place = useRef(0);
  const unread = usePage({ resource, parameters: { offset: 0, limit, has_read: 'false' } });
  const every = usePage({ resource, parameters: { offset: 0, limit } }, showsRead);
  const page = showsRead ? every : unread;
  const messages = page.data?.results;
  const unreadCount = unread.isFetching ? undefined : unread.data?.count;
  useEffect(() => {
    // A core does not send the count after messages are marked, so the list's own count replaces the badge.
    if (unreadCount !== undefined) dispatch(unreadCounted(unreadCount));
  }, [unreadCount, dispatch]);

  const focusAt = (index: number): void => {
    const items = list.current?.querySelectorAll<HTMLElement>('li > button:first-child') ?? [];
    (items[Math.max(0, Math.min(items.length - 1, index))] ?? closeButton.current)?.focus();
  };
  // Marking a message takes its row away, and the focus with it.
  useEffect(() => {
    const focused = document.activeElement;
    if (focused === closeButton.current || focused?.matches('body, [role="dialog"]')) focusAt(place.current);
  }, [messages]);

  const markRead = (which: Promise<readonly SiteMessageRow[]> | readonly SiteMessageRow[]): void =>
    void Promise.resolve(which)
      .then((some) => send(operationApi('markMessagesRead'), { body: { ids: some.map(({ id }) => id) } }))
      .then(() => send(operationApi('unreadTotal')))
      .then(
        ({ total }) => dispatch(unreadCounted(total)),
        (error: unknown) => reportFailure(error, t('messages:markFailed')),
      );
  const open = (message: SiteMessageRow): void =>
    void dialogs.open((close) => {
      const read = (): void => {
        markRead([message]);
        close();
      };
      const follow = (path: string): void => {
        read();
        onClose();
        void navigate(path);
      };
      return <MessageDialog message={message} onRead={read} onFollow={follow} onClose={close} />;
    });
  const markAll: Command = {
    id: 'markAll',
    title: t('messages:markAllRead'),
    keys: 'shift+x',
    blocked: unread.data?.count ? undefined : t('messages:none'),
    run: () =>
      markRead(send(resourceApi(resource).list, { parameters: { has_read: 'false' } }).then(({ results }) => results)),
  };
  const mark = (some: readonly SiteMessageRow[]): Command => ({
    id: 'mark',
    title: t('messages:markRead'),
    icon: <CheckmarkRegular />,
    keys: 'x',
    run: () => markRead(some),
  });
  const moves: Command[] = [
    {
      id: 'next',
      title: t('list.nextRow'),
      keys: 'j,arrowdown',
      keysOnly: true,
      run: () => focusAt(place.current + 1),
    },
    {
      id: 'previous',
      title: t('list.previousRow'),
      keys: 'k,arrowup',
      keysOnly: true,
      run: () => focusAt(place.current - 1),
    },
  ];
  const markFocused = { ...mark([]), run: () => markRead(messages?.slice(place.current, place.current + 1) ?? []) };

  const content = (): ReactNode => {
    if (page.error) return <LoadFailure error={page.error} onRetry={page.refetch} />;
    if (!messages) return <Loading />;
    if (messages.length === 0) return <Placeholder icon={<MailInboxCheckmarkRegular />} title={t('messages:none')} />;
    return (
      <ul ref={list} className={styles.list}>
        {messages.map((message, index) => (
          <li key={message.id} className={styles.item} onFocus={() => void (place.current = index)}>
            <button
              type="button"
              className={mergeClasses(styles.open, !message.has_read && styles.unread)}
              onClick={() => open(message)}
            >
              <span>{message.subject}</span>
              <RelativeTime time={message.date_created} />
            </button>
            {!message.has_read && <CommandButton command={mark([message])} appearance="subtle" iconOnly />}
          </li>
        ))}
      </ul>
    );
  };
  return (
    <ModalSurface className={styles.surface} onClose={() => onClose()}>
      <CommandScope title={t('messages:title')} rank="part" commands={[markAll, markFocused, ...moves]} />
      <div className={styles.bar}>
        <DialogTitle className={styles.title}>{t('messages:title')}</DialogTitle>
        <Button
          appearance="subtle"
          icon={<DismissRegular />}
          aria-label={t('close')}
          ref={closeButton}
          onClick={() => onClose()}
        />
      </div>
      <div className={styles.bar}>
        <Switch label={t('messages:showRead')} checked={showsRead} onChange={() => setShowsRead(!showsRead)} />
        <CommandButton command={markAll} appearance="subtle" size="small" />
      </div>
      {content()}
      {page.data?.next && <Button onClick={() => setLimit(limit + PAGE_SIZE)}>{t('messages:older')}</Button>}
    </ModalSurface>
  );
}
