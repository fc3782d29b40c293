import { useEffect, useRef, useState } from 'react';
import { FOR_EVIDENCE } from '@contract/access/snapshot';
import { stampedName, userZone } from '@kit/transfer/saveFile';
import { useTools } from '@kit/ui/useTools';
import type { Form, Head, Seal } from '@spreadsheets/evidence/head';
import type { ScopeIds } from '@spreadsheets/evidence/scope';
import { CONTENT_TYPES } from '@spreadsheets/writing';
import { bindSend } from '@store/send';
import type { Viewer } from '@store/viewer';
import { readSnapshot } from '../data/queries';
import { hasReviewApi } from '../data/reviewApi';
import { ReviewWorker } from '../worker/ReviewWorker';
import { openDestination } from './destination';

export function aboutExport({ organisation }: Pick<Viewer, 'organisation'>): Pick<Head, 'organisation' | 'zone'> {
  return { organisation: { id: organisation?.id ?? '', name: organisation?.name ?? '' }, zone: userZone() };
}

/** In bytes. */
export interface Progress {
  done: number;
  total: number;
}

interface Export {
  /** Set while it runs. */
  progress?: Progress;
  /** Of the file that was saved last. */
  seal?: Seal;
  start: (form: Form, ids: ScopeIds, expectedBytes: number) => void;
  stop: () => void;
}

export function useExport(): Export {
  const { viewer, organisation, dispatch, reportFailure, t } = useTools();
  const [progress, setProgress] = useState<Progress>();
  const [seal, setSeal] = useState<Seal>();
  const stopper = useRef<AbortController>(undefined);
  useEffect(() => () => stopper.current?.abort(), []);

  async function write(form: Form, ids: ScopeIds, expectedBytes: number, signal: AbortSignal): Promise<void> {
    const name = stampedName('access-evidence', 'csv');
    const file = (await openDestination(name, CONTENT_TYPES.csv, expectedBytes))?.getWriter();
    if (!file) return;
    try {
      // Read again: the page may have been open for hours, and evidence is of the moment that it is asked for.
      const about = aboutExport(viewer);
      const send = bindSend(dispatch, about.organisation.id || organisation);
      const snapshot = await readSnapshot(send, hasReviewApi(viewer), FOR_EVIDENCE, signal);
      const worker = new ReviewWorker(signal);
      const sizes = await worker.run('planEvidence', snapshot, about, ids);
      if (!sizes) throw new Error(t('review:evidence.scopeGone'));
      let done = 0;
      let step = await worker.run('writeEvidence', form);
      while (!step.done) {
        signal.throwIfAborted();
        done += step.value.length;
        setProgress({ done, total: sizes[form].bytes });
        // The worker makes the next part while this one is written, and gets no further ahead of the disk.
        [step] = await Promise.all([worker.run('writeEvidence', form), file.write(step.value as BufferSource)]);
      }
      signal.throwIfAborted();
      await file.close();
      setSeal(step.value);
    } catch (error) {
      await file.abort();
      throw error;
    }
  }

  function start(form: Form, ids: ScopeIds, expectedBytes: number): void {
    const own = (stopper.current = new AbortController());
    setSeal(undefined);
    setProgress({ done: 0, total: expectedBytes });
    void write(form, ids, expectedBytes, own.signal)
      .catch((error: unknown) => {
        if (!own.signal.aborted) reportFailure(error, t('action.failed', { action: t('review:evidence.export') }));
      })
      .finally(() => {
        if (!own.signal.aborted) stop();
      });
  }

  function stop(): void {
    stopper.current?.abort();
    setProgress(undefined);
  }

  return { progress, seal, start, stop };
}
