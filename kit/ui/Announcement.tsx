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
import { safeUrl } from '@contract/api/http';
import { readStored, writeStored } from '@store/browser/storage';
import { useViewer } from '@store/hooks';
import { useText } from '../text/useText';

const STORAGE_KEY = 'AnnouncementViewed';
const READERS_KEY = 'AnnouncementViewedBy';

/** The users who have closed it in this browser. */
function readersOf(announcement: string): string[] {
  if (readStored('localStorage', STORAGE_KEY) !== announcement) return [];
  return readStored('localStorage', READERS_KEY)?.split(',') ?? [];
}

const useStyles = makeStyles({ bar: { flexShrink: 0, whiteSpace: 'pre-line' } });

/** It stays hidden from whoever closed it, until the announcement gets a new id. */
export function Announcement(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { profile, settings } = useViewer();
  const {
    ANNOUNCEMENT_ENABLED: isEnabled,
    ANNOUNCEMENT: { ID = '', SUBJECT, CONTENT, LINK },
  } = settings;
  const [viewed, setViewed] = useState<string>();
  if (!isEnabled || !(SUBJECT || CONTENT) || viewed === ID || readersOf(ID).includes(profile.id)) return null;
  const link = safeUrl(LINK);
  const dismiss = (): void => {
    writeStored('localStorage', READERS_KEY, [...readersOf(ID), profile.id].join(','));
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
