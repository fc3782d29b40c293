import { makeStyles, Spinner } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons/svg/arrow-download';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { saveFile, userZone } from '@kit/transfer/saveFile';
import { Card } from '@kit/ui/Card';
import { useTools } from '@kit/ui/useTools';
import { bindSend } from '@store/send';
import { readSnapshot } from '../data/queries';
import { hasReviewApi } from '../data/reviewApi';
import { Note, Scroller } from '../parts/ReviewFrame';
import { type Seal, writeEvidence } from './file';
import { SealFacts } from './SealFacts';

const useStyles = makeStyles({ buttons: { display: 'flex', alignItems: 'center', gap: '12px' } });

export function ExportTab(): ReactNode {
  const styles = useStyles();
  const { viewer, organisation, dispatch, reportFailure, t } = useTools();
  const [progress, setProgress] = useState<number>();
  const [seal, setSeal] = useState<Seal>();
  const stopper = useRef<AbortController>(undefined);
  useEffect(() => () => stopper.current?.abort(), []);

  const run = async (): Promise<void> => {
    const { signal } = (stopper.current = new AbortController());
    const pause = async (rowCount: number): Promise<void> => {
      signal.throwIfAborted();
      setProgress(rowCount);
      await new Promise((resolve) => setTimeout(resolve));
    };
    const { id = '', name = '' } = viewer.organisation ?? {};
    const about = { organisation: { id, name }, zone: userZone() };
    setSeal(undefined);
    setProgress(0);
    try {
      const snapshot = await readSnapshot(bindSend(dispatch, id || organisation), hasReviewApi(viewer));
      const written = await writeEvidence(snapshot, about, pause);
      signal.throwIfAborted();
      saveFile('access-evidence', 'csv', written.parts);
      setSeal(written.seal);
    } catch (error) {
      if (!signal.aborted) reportFailure(error, t('action.failed', { action: t('review:evidence.export') }));
    }
    if (!signal.aborted) setProgress(undefined);
  };
  const stop = (): void => {
    stopper.current?.abort();
    setProgress(undefined);
  };
  const command: Command =
    progress === undefined
      ? {
          id: 'export',
          title: t('review:evidence.export'),
          icon: <ArrowDownloadRegular />,
          keys: 'shift+e',
          run: () => void run(),
        }
      : { id: 'stop', title: t('cancel'), run: stop };
  return (
    <Scroller>
      <CommandScope title={t('navigation:evidence')} rank="part" commands={[command]} />
      <Note text="review:evidence.exportHint" values={{ name: viewer.organisation?.name ?? '' }} />
      <div className={styles.buttons}>
        <CommandButton command={command} appearance={progress === undefined ? 'primary' : undefined} />
        {progress !== undefined && <Spinner size="tiny" label={t('review:evidence.progress', { number: progress })} />}
      </div>
      {seal && (
        <Card title={t('review:evidence.done')}>
          <SealFacts seal={seal} />
          <Note text="review:evidence.keepChecksum" />
        </Card>
      )}
    </Scroller>
  );
}
