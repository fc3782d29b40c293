import { makeStyles, MessageBar, MessageBarBody, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { BackupState } from '@contract/endpoints/upkeep';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { useOnce } from '@kit/commands/useOnce';
import { formatDate } from '@kit/text/dates';
import { sizeText } from '@kit/text/sizes';
import { Card } from '@kit/ui/Card';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { CodeValue, DateValue, Status } from '@kit/values/basicFormatters';
import { FactRows } from '@kit/values/FactRows';
import { useOperation } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { useIntervalWhileShown } from '@store/pagePresence';

const REFRESH = { running: 1000, idle: 30_000 };

const EXAMPLE = 'GATEHOUSE_BACKUP_PASSPHRASE=… gatehouse --backup-to /backups';

const useStyles = makeStyles({
  root: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 900px)',
    alignContent: 'start',
    gap: '16px',
    padding: '8px 0 24px',
    overflowY: 'auto',
  },
  note: { margin: 0, color: tokens.colorNeutralForeground3 },
  files: { display: 'grid', gap: '4px', margin: 0, padding: 0, listStyleType: 'none' },
  file: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '0 24px',
    '& > :last-child': { marginLeft: 'auto' },
  },
});

type Scheduled = Extract<BackupState, { is_scheduled: true }>;

function Overview({ state }: { state: Scheduled }): ReactNode {
  const { t } = useTools();
  const [latest] = state.backups;
  const status = (): ReactNode => {
    if (state.is_running) return <Status tone="unknown">{t('settings:backups.running')}</Status>;
    if (state.failure) return <Status tone="bad">{t('settings:backups.failing')}</Status>;
    return (
      <Status tone={latest ? 'good' : 'warning'}>
        {t(latest ? 'settings:backups.good' : 'settings:backups.none')}
      </Status>
    );
  };
  const values = {
    state: <span role="status">{status()}</span>,
    last: <DateValue value={state.date_last} />,
    next: <DateValue value={state.date_next} />,
    folder: <CodeValue value={state.folder} />,
    crontab: <CodeValue value={state.crontab} />,
    keep: state.keep,
  };
  const fields = Object.keys(values) as (keyof typeof values)[];
  return (
    <FactRows rows={fields.map((field) => ({ field, label: t(`settings:backups.${field}`), value: values[field] }))} />
  );
}

function Backups({ state, refetch }: { state: Scheduled; refetch: () => void }): ReactNode {
  const styles = useStyles();
  const { send, reportFailure, language, t } = useTools();
  const { failure, backups, is_running: isRunning } = state;
  useIntervalWhileShown(refetch, isRunning ? REFRESH.running : REFRESH.idle);
  const once = useOnce();
  const title = t('settings:backups.now');
  const backUp = async (): Promise<boolean> => {
    try {
      await send(operationApi('backUpNow'));
      return true;
    } catch (error) {
      reportFailure(error, t('action.failed', { action: title }));
      return false;
    } finally {
      refetch();
    }
  };
  const command: Command = {
    id: 'backUpNow',
    title,
    blocked: isRunning ? t('settings:backups.running') : undefined,
    run: () => void once(backUp),
  };
  return (
    <>
      <CommandScope title={t('settings:tab.backups')} rank="part" commands={[command]} />
      {failure && (
        <MessageBar intent="error" layout="multiline">
          <MessageBarBody>
            {t('settings:backups.failure', { time: formatDate(failure.date_finished, language), cause: failure.error })}
          </MessageBarBody>
        </MessageBar>
      )}
      <Card title={t('settings:backups.title')}>
        <Overview state={state} />
        <p className={styles.note}>{t('settings:backups.setAtStart')}</p>
      </Card>
      <div>
        <CommandButton command={command} appearance="primary" />
      </div>
      {backups.length > 0 && (
        <Card title={t('settings:backups.files')}>
          <ul className={styles.files}>
            {backups.map(({ file, size, date_finished }) => (
              <li key={file} className={styles.file}>
                <DateValue value={date_finished} />
                <CodeValue value={file} />
                <span>{sizeText(size, language)}</span>
              </li>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}

export default function BackupsTab(): ReactNode {
  const styles = useStyles();
  const { language, t } = useTools();
  const { data, error, refetch } = useOperation('backupState');
  if (error) return <LoadFailure error={error} onRetry={refetch} />;
  if (!data) return <Loading />;
  return (
    <div className={styles.root}>
      {data.is_overdue && data.date_last && (
        <MessageBar intent="warning" layout="multiline">
          <MessageBarBody>
            {t('settings:backups.overdue', { time: formatDate(data.date_last, language) })}
          </MessageBarBody>
        </MessageBar>
      )}
      {data.is_scheduled ? (
        <Backups state={data} refetch={refetch} />
      ) : (
        <Card title={t('settings:backups.title')}>
          <Status tone="off">{t('settings:backups.off')}</Status>
          <p className={styles.note}>{t('settings:backups.howToStart')}</p>
          <CodeValue value={EXAMPLE} />
          <p className={styles.note}>
            {data.date_last
              ? t('settings:backups.lastByCommand', { time: formatDate(data.date_last, language) })
              : t('settings:backups.noneByCommand')}
          </p>
        </Card>
      )}
    </div>
  );
}
