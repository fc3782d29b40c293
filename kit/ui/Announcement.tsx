import {
  Button,
  Link,
  makeStyles,
  MessageBar,
  MessageBarActions,
  MessageBarBody,
  MessageBarTitle,
} from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import { type ReactNode, useState } from 'react';
import { safeUrl } from '@contract/http';
import { readStored, writeStored } from '@store/browser/storage';
import { useViewer } from '@store/hooks';
import { useText } from '../text/useText';

const STORAGE_KEY = 'AnnouncementViewed';

const useStyles = makeStyles({ bar: { flexShrink: 0, whiteSpace: 'pre-line' } });

/** Once closed it stays hidden, until the announcement gets a new id. */
export function Announcement(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const {
    ANNOUNCEMENT_ENABLED: isEnabled,
    ANNOUNCEMENT: { ID = '', SUBJECT, CONTENT, LINK },
  } = useViewer().settings;
  const [viewed, setViewed] = useState(() => readStored('localStorage', STORAGE_KEY));
  if (!isEnabled || !(SUBJECT || CONTENT) || viewed === ID) return null;
  const link = safeUrl(LINK);
  const dismiss = (): void => {
    writeStored('localStorage', STORAGE_KEY, ID);
    setViewed(ID);
  };
  return (
    <MessageBar className={styles.bar} shape="square">
      <MessageBarBody>
        <MessageBarTitle>{SUBJECT}</MessageBarTitle>
        {CONTENT}{' '}
        {link && (
          <Link href={link} target="_blank" rel="noreferrer">
            {t('open')}
          </Link>
        )}
      </MessageBarBody>
      <MessageBarActions
        containerAction={
          <Button appearance="transparent" icon={<DismissRegular />} aria-label={t('close')} onClick={dismiss} />
        }
      />
    </MessageBar>
  );
}
