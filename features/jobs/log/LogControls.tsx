import { makeStyles } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons/svg/arrow-download';
import { PlugConnectedRegular } from '@fluentui/react-icons/svg/plug-connected';
import type { ReactNode } from 'react';
import { isOver } from '@contract/jobs/jobs';
import { useActions } from '@kit/actions/useActions';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { useText } from '@kit/text/useText';
import { Status } from '@kit/values/basicFormatters';
import { STATE_TONES, stopJob } from '../queue/jobParts';
import { plainText } from './terminalText';
import type { TaskLog } from './useTaskLog';

const useStyles = makeStyles({ root: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px' } });

function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/plain' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** How the job stands, where the server says so, and what can be done with it and its log. */
export function LogControls({ id, log }: { id: string; log: TaskLog }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { state, isLost } = log;
  const bind = useActions({ source: { resource: 'jobs' } });
  const reconnect = {
    id: 'reconnect',
    title: t('jobs:log.reconnect'),
    icon: <PlugConnectedRegular />,
    run: log.reconnect,
  };
  const commands: Command[] = [
    ...(isLost ? [reconnect] : []),
    ...(log.canStop && !isOver(state) ? bind([stopJob], [{ id, name: t('jobs:log.thisJob'), state }]) : []),
    {
      id: 'download',
      title: t('jobs:log.download'),
      icon: <ArrowDownloadRegular />,
      run: () => save(`${id}.log`, plainText(log.text)),
    },
  ];
  return (
    <div className={styles.root}>
      <CommandScope title={t('navigation:taskLog')} rank="page" commands={commands} />
      <span role="status">
        {isLost ? (
          <Status tone="bad">{t('jobs:log.lost')}</Status>
        ) : (
          state && state !== 'unknown' && <Status tone={STATE_TONES[state]}>{t(`jobs:state.${state}`)}</Status>
        )}
      </span>
      {commands.map((command) => (
        <CommandButton key={command.id} command={command} />
      ))}
    </div>
  );
}
