import { useEffect, useRef, useState } from 'react';
import { useTools } from '@kit/ui/useTools';
import { uploadFile } from '@store/files';
import { contentUrl } from '../content';
import type { Place } from './fileCommands';

export interface Uploads {
  current: { name: string; share: number } | undefined;
  /** `taken` holds the names that are in the folder already. Each of those is asked about. */
  start: (files: readonly File[], taken: readonly string[]) => void;
  stop: () => void;
}

/** Sends files one after another, to the folder that was on screen when they were chosen. */
export function useUploads({ connection, path, refresh }: Place): Uploads {
  const { t, send, dialogs, notify, reportFailure } = useTools();
  const [current, setCurrent] = useState<Uploads['current']>();
  const queue = useRef({ tail: Promise.resolve(), stopper: new AbortController() });
  const latestRefresh = useRef(refresh);
  useEffect(() => {
    latestRefresh.current = refresh;
  });
  const stop = (): void => {
    queue.current.stopper.abort();
    queue.current.stopper = new AbortController();
  };

  const upload = async (file: File, isTaken: boolean, signal: AbortSignal): Promise<void> => {
    const { name } = file;
    const question = {
      title: t('terminal:replaceQuestion', { name }),
      confirm: t('terminal:replace'),
      isDangerous: true,
    };
    if (signal.aborted || (isTaken && !(await dialogs.confirm(question)))) return;
    setCurrent({ name, share: 0 });
    try {
      const parameters = { connection, path: path + name, replace: isTaken ? 1 : undefined };
      const url = contentUrl('uploadFile', parameters);
      await send(uploadFile, { url, file, signal, onProgress: (share) => setCurrent({ name, share }) });
      notify({ intent: 'success', text: t('terminal:uploaded', { name }) });
      latestRefresh.current();
    } catch (error) {
      if (!signal.aborted) reportFailure(error, t('terminal:uploadFailed', { name }));
    }
    setCurrent(undefined);
  };
  const start: Uploads['start'] = (files, taken) => {
    const { signal } = queue.current.stopper;
    for (const file of files)
      queue.current.tail = queue.current.tail.then(() => upload(file, taken.includes(file.name), signal));
  };
  return { current, start, stop };
}
