import { Button, MessageBar, MessageBarBody, ProgressBar } from '@fluentui/react-components';
import { type ReactNode, useRef, useState } from 'react';
import { CommandScope } from '@kit/commands/CommandScope';
import { describeError } from '@kit/text/describeError';
import { useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import type { Seal } from '@spreadsheets/evidence/head';
import type { ReviewWorker } from '../worker/ReviewWorker';
import type { Side } from './comparison';
import { SealFacts } from './SealFacts';

interface FileCardProps {
  side: Side;
  getWorker: () => ReviewWorker;
  seal: Seal | undefined;
  onRead: (seal?: Seal) => void;
}

/** One of the two files, which is checked and read in the worker. */
export function FileCard({ side, getWorker, seal, onRead }: FileCardProps): ReactNode {
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  const latest = useRef<object>(undefined);
  const [share, setShare] = useState<number>();
  const [fault, setFault] = useState<string>();

  /** Without a file it stops the reading. */
  async function read(file?: File): Promise<void> {
    const own = (latest.current = {});
    setFault(undefined);
    setShare(file && 0);
    onRead(undefined);
    try {
      const worker = getWorker();
      await worker.run('openEvidence', side, file);
      while (file && latest.current === own) {
        const step = await worker.run('readEvidence', side);
        if (latest.current !== own) return;
        setShare('share' in step ? step.share : undefined);
        if ('seal' in step) return onRead(step.seal);
        if ('fault' in step) return setFault(t(`review:evidence.${step.fault}`, { name: file.name }));
      }
    } catch (error) {
      setShare(undefined);
      setFault(describeError(error, t));
    }
  }

  const title = t(`review:evidence.${side}`);
  const command =
    share === undefined
      ? { id: `choose-${side}`, title: t('form.chooseFile'), run: () => input.current?.click() }
      : { id: `stop-${side}`, title: t('review:evidence.stop'), run: () => void read() };
  return (
    <Card title={title}>
      <CommandScope title={title} rank="part" commands={[command]} />
      {seal && <SealFacts seal={seal} />}
      {share !== undefined && <ProgressBar thickness="large" aria-label={title} value={share} />}
      {fault && (
        <MessageBar intent="error" layout="multiline" role="alert">
          <MessageBarBody>{fault}</MessageBarBody>
        </MessageBar>
      )}
      <input
        ref={input}
        type="file"
        accept=".csv"
        hidden
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) void read(file);
          target.value = '';
        }}
      />
      <div>
        <Button onClick={command.run}>{command.title}</Button>
      </div>
    </Card>
  );
}
