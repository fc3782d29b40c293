import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { CONSOLE_BASE } from '@contract/api/http';
import type { SiteMessageRow } from '@contract/endpoints/messages';
import { useText } from '@kit/text/useText';
import { Modal } from '@kit/ui/Modal';
import { RelativeTime } from '@kit/values/RelativeTime';
import { sanitise } from './sanitise';

const useStyles = makeStyles({
  time: { color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
  body: {
    overflowWrap: 'anywhere',
    '& dl': { display: 'grid', gridTemplateColumns: 'max-content minmax(0, 1fr)', gap: '6px 20px', margin: 0 },
    '& dt': { color: tokens.colorNeutralForeground3 },
    '& dd': { margin: 0, whiteSpace: 'pre-line' },
    '& a': { color: tokens.colorBrandForegroundLink },
  },
});

/** The page of this console that a link leads to, if it does. A core writes such links in the `#` form. */
function pageOf({ origin, pathname, search, hash }: HTMLAnchorElement): string | undefined {
  if (origin !== window.location.origin || !pathname.startsWith(`${CONSOLE_BASE}/`)) return undefined;
  return (hash.startsWith('#/') ? hash.slice(1) : pathname.slice(CONSOLE_BASE.length) + search).replace(/^\/+/, '/');
}

interface MessageDialogProps {
  message: SiteMessageRow;
  onRead: () => void;
  onFollow: (path: string) => void;
  onClose: () => void;
}

export function MessageDialog({ message, onRead, onFollow, onClose }: MessageDialogProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const body = useRef<HTMLDivElement>(null);
  const follow = useEffectEvent(onFollow);
  const markup = message.message;
  useEffect(() => {
    const content = sanitise(markup);
    for (const link of content.querySelectorAll('a')) {
      link.addEventListener('click', (event) => {
        const page = pageOf(link);
        if (!page || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        follow(page);
      });
    }
    body.current?.replaceChildren(content);
  }, [markup]);
  const buttons = (
    <>
      {!message.has_read && (
        <Button appearance="primary" onClick={onRead}>
          {t('messages:markRead')}
        </Button>
      )}
      <Button onClick={onClose}>{t('close')}</Button>
    </>
  );
  return (
    <Modal title={message.subject} size="medium" buttons={buttons} onClose={onClose}>
      <span className={styles.time}>
        <RelativeTime time={message.date_created} alsoAbsolute />
      </span>
      <div ref={body} className={styles.body} />
    </Modal>
  );
}
