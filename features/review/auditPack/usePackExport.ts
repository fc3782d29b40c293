import { useEffect, useRef, useState } from 'react';
import { buildUrl, type Parameters } from '@contract/api/http';
import { OPERATIONS } from '@contract/endpoints';
import type { PackProgress } from '@contract/endpoints/auditPack';
import { userZone } from '@kit/transfer/saveFile';
import { useTools } from '@kit/ui/useTools';
import { downloadFile } from '@store/files';
import { operationApi } from '@store/operationApi';
import { openDestination } from '../evidence/destination';

interface PackExport {
  /** Set while it runs. */
  progress?: PackProgress;
  /** The name of the file that was saved last. */
  saved?: string;
  start: (name: string, parameters: Parameters, expectedBytes: number) => void;
  stop: () => void;
}

export function usePackExport(): PackExport {
  const { send, reportFailure, t } = useTools();
  const [progress, setProgress] = useState<PackProgress>();
  const [saved, setSaved] = useState<string>();
  const stopper = useRef<AbortController>(undefined);
  useEffect(() => () => stopper.current?.abort(), []);

  async function follow(job: string, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const { stage, share = 0 } = await send(operationApi('auditPackProgress'), { parameters: { job } }, signal);
      if (stage && !signal.aborted) setProgress({ stage, share });
    }
  }

  /** Fetched, not navigated to: so it names a refusal, and saves nothing unless the file is whole. */
  async function save(name: string, parameters: Parameters, expectedBytes: number, signal: AbortSignal): Promise<void> {
    const file = (await openDestination(name, 'application/gzip', expectedBytes))?.getWriter();
    if (!file) return;
    try {
      const job = String(Math.random());
      const url = buildUrl(OPERATIONS.auditPack.path, { ...parameters, job });
      const reader = (await send(downloadFile, { url, zone: userZone(), signal })).body?.getReader();
      // The download does without it, and tells of its own failure.
      follow(job, signal).catch(() => undefined);
      for (let part = await reader?.read(); part?.value; part = await reader?.read()) await file.write(part.value);
      signal.throwIfAborted();
      await file.close();
      setSaved(name);
    } catch (error) {
      await file.abort();
      throw error;
    }
  }

  function start(name: string, parameters: Parameters, expectedBytes: number): void {
    const own = (stopper.current = new AbortController());
    setSaved(undefined);
    setProgress({ stage: 'checking', share: 0 });
    void save(name, parameters, expectedBytes, own.signal)
      .catch((error: unknown) => {
        if (!own.signal.aborted) reportFailure(error, t('action.failed', { action: t('review:pack.export') }));
      })
      .finally(() => {
        if (!own.signal.aborted) stop();
      });
  }

  function stop(): void {
    stopper.current?.abort();
    setProgress(undefined);
  }

  return { progress, saved, start, stop };
}
