import { makeStyles } from '@fluentui/react-components';
import { type ReactNode, useEffect } from 'react';
import { useParams, useSearchParams } from 'react-router-dom';
import { isOver } from '@contract/jobs/jobs';
import { CommandScope } from '@kit/commands/CommandScope';
import { useText } from '@kit/text/useText';
import { PageFrame } from '@kit/ui/PageFrame';
import { LogControls } from './LogControls';
import { LogView } from './LogView';
import { JOB_ENDED } from './openTaskLog';
import { useTaskLog } from './useTaskLog';

const useStyles = makeStyles({ body: { flex: 1, minHeight: 0, display: 'flex', paddingBottom: '16px' } });

export default function TaskLogPage(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { id = '' } = useParams();
  const log = useTaskLog(id, useSearchParams()[0].get('type') ?? undefined);
  const opener = window.opener as Window | null;
  const hasEnded = log.state !== undefined && isOver(log.state);
  useEffect(() => {
    if (hasEnded) opener?.postMessage(JOB_ENDED, window.location.origin);
  }, [hasEnded, opener]);
  const close = { id: 'close', title: t('close'), keys: 'escape', run: () => window.close() };
  return (
    <PageFrame actions={<LogControls id={id} log={log} />}>
      {opener && <CommandScope title={t('navigation:taskLog')} rank="page" commands={[close]} />}
      <div className={styles.body}>
        <LogView label={t('navigation:taskLog')} text={log.text} />
      </div>
    </PageFrame>
  );
}
