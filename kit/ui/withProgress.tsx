import { Button, Field, ProgressBar } from '@fluentui/react-components';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Modal } from './Modal';
import type { Tools } from './useTools';

export interface Job<Result> {
  title: string;
  total: number;
  work: (signal: AbortSignal, onProgress: (done: number) => void) => Promise<Result>;
}

function Progress<Result>({
  job,
  tools,
  onClose,
}: {
  job: Job<Result>;
  tools: Tools;
  onClose: (result?: Result) => void;
}): ReactNode {
  const [done, setDone] = useState(0);
  const start = useEffectEvent((signal: AbortSignal) =>
    job.work(signal, setDone).then(onClose, (error: unknown) => {
      if (!signal.aborted) tools.reportFailure(error, tools.t('action.failed', { action: job.title }));
      onClose();
    }),
  );
  useEffect(() => {
    const stopper = new AbortController();
    void start(stopper.signal);
    return () => stopper.abort();
  }, []);
  return (
    <Modal
      title={job.title}
      buttons={<Button onClick={() => onClose()}>{tools.t('cancel')}</Button>}
      onClose={() => onClose()}
    >
      <Field hint={tools.t('doneOfTotal', { done, total: job.total })}>
        <ProgressBar thickness="large" aria-label={job.title} value={done / job.total} />
      </Field>
    </Modal>
  );
}

/** For reading that takes many requests. Resolves undefined when it is called off, or fails and has said so. */
export function withProgress<Result>(tools: Tools, job: Job<Result>): Promise<Result | undefined> {
  return tools.dialogs.open<Result>((close) => <Progress job={job} tools={tools} onClose={close} />);
}
