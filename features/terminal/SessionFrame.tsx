import { makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useEffect } from 'react';
import { useParams } from 'react-router-dom';
import type { SessionRow } from '@contract/endpoints/sessions';
import type { Action } from '@kit/actions/action';
import { useActions } from '@kit/actions/useActions';
import { CommandButton } from '@kit/commands/CommandControls';
import { formatDate } from '@kit/text/dates';
import { useLanguage, useText } from '@kit/text/useText';
import { usePageTitle } from '@kit/ui/PageFrame';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { readableName } from '@kit/values/NameParts';
import { useRecord } from '@store/hooks';

const source = { resource: 'sessions' } as const;

const useStyles = makeStyles({
  root: { flex: 1, minHeight: 0, display: 'flex', flexDirection: 'column' },
  header: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '2px 12px', padding: '8px 12px' },
  title: {
    margin: 0,
    fontSize: tokens.fontSizeBase400,
    fontWeight: tokens.fontWeightSemibold,
    overflowWrap: 'anywhere',
  },
  facts: { flex: '1 1 200px', color: tokens.colorNeutralForeground3, overflowWrap: 'anywhere' },
});

interface SessionFrameProps {
  action: Action<SessionRow>;
  children: (session: SessionRow) => ReactNode;
}

/** Says whose session the page shows. Its children appear once the server has let the viewer see that session. */
export function SessionFrame({ action, children }: SessionFrameProps): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const { data: session, error, refetch } = useRecord(source, useParams().id);
  const bind = useActions({ source });
  const pageTitle = usePageTitle();
  const title = session ? t('pair', { name: pageTitle, value: session.asset }) : pageTitle;
  useEffect(() => {
    document.title = title;
  }, [title]);
  const facts = session && [
    readableName(session.user),
    readableName(session.system_user),
    formatDate(session.date_start, language, 'long'),
  ];
  return (
    <main className={styles.root}>
      <div className={styles.header}>
        <h1 className={styles.title}>{title}</h1>
        <span className={styles.facts}>{facts?.join(' · ')}</span>
        {session &&
          bind([{ ...action, keys: undefined }], [session]).map((command) => (
            <CommandButton key={command.id} command={command} size="small" />
          ))}
      </div>
      {session ? children(session) : error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />}
    </main>
  );
}
