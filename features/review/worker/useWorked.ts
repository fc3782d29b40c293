import { useEffect, useRef, useState } from 'react';
import type { Reading } from '../data/queries';
import { ReviewWorker } from './ReviewWorker';

/** The worker still holds the rows that go with its answer. */
export interface Worked<Answer> {
  answer: Answer;
  worker: ReviewWorker;
}

interface Outcome<Input, Answer> {
  input: Input;
  work: unknown;
  worked?: Worked<Answer>;
  error?: unknown;
}

/**
 * Works on what has been read, each time in a new worker, and anew when `work` or the data changes its identity.
 * Meanwhile the earlier answer stays, with `isFetching` set.
 */
export function useWorked<Input, Answer>(
  reading: Reading<Input>,
  work: (worker: ReviewWorker, input: Input) => Promise<Answer>,
): Reading<Worked<Answer>> {
  const { data: input } = reading;
  const [outcome, setOutcome] = useState<Outcome<Input, Answer>>();
  const shown = useRef<AbortController>(undefined);
  if (input === undefined && outcome) setOutcome(undefined);
  useEffect(() => () => shown.current?.abort(), []);
  useEffect(() => {
    if (input === undefined) return void shown.current?.abort();
    const stopper = new AbortController();
    const finish = (result: Pick<Outcome<Input, Answer>, 'worked' | 'error'>): void => {
      if (stopper.signal.aborted) return;
      shown.current?.abort();
      shown.current = stopper;
      setOutcome({ ...result, input, work });
    };
    const worker = new ReviewWorker(stopper.signal);
    work(worker, input).then(
      (answer) => finish({ worked: { answer, worker } }),
      (error: unknown) => finish({ error }),
    );
    return () => {
      if (shown.current !== stopper) stopper.abort();
    };
  }, [input, work]);
  const isCurrent = outcome?.input === input && outcome?.work === work;
  return {
    data: outcome?.worked,
    error: reading.error ?? (isCurrent && !reading.isFetching ? outcome.error : undefined),
    isFetching: reading.isFetching || !isCurrent,
    refetch: reading.refetch,
  };
}
