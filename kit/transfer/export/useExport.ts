import { useEffect, useRef, useState } from 'react';
import { hasExtension } from '@contract/settings/publicSettings';
import type { Tools } from '../../ui/useTools';
import { saveFile } from '../saveFile';
import { exportFile, type ExportRequest, type Progress } from './exportFile';

export interface Exporting {
  /** Set while it runs. */
  progress: Progress | undefined;
  error: unknown;
  /** Resolves with the number of rows once the file is saved. */
  start: (request: ExportRequest) => Promise<number | undefined>;
  stop: () => void;
}

const PROGRESS_INTERVAL = 100;

/** One export at a time, which ends with the component. */
export function useExport({ send, organisation, viewer }: Tools): Exporting {
  const [progress, setProgress] = useState<Progress>();
  const [error, setError] = useState<unknown>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  const stop = (): void => {
    running.current?.abort();
    running.current = undefined;
    setProgress(undefined);
  };
  const start: Exporting['start'] = async (request) => {
    if (running.current) return undefined;
    const { signal } = (running.current = new AbortController());
    setError(undefined);
    setProgress({ total: 0, bytes: 0 });
    let shownAt = 0;
    const onProgress = (next: Progress): void => {
      if (signal.aborted || Date.now() - shownAt < PROGRESS_INTERVAL) return;
      shownAt = Date.now();
      setProgress(next);
    };
    try {
      const isDownloadComplete = hasExtension(viewer.settings, 'completeExport');
      const file = await exportFile(request, { send, organisation, isDownloadComplete, signal, onProgress });
      const { source, template, format } = request;
      saveFile(template ? `${source.resource}-template` : source.resource, format, file.parts);
      return file.count;
    } catch (failure) {
      if (!signal.aborted) setError(failure);
      return undefined;
    } finally {
      if (!signal.aborted) stop();
    }
  };
  return { progress, error, start, stop };
}
