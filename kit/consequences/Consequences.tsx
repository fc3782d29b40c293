import { makeStyles, Spinner } from '@fluentui/react-components';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { bindSend, type Send } from '@store/send';
import type { WritePreview } from '../registry/manifest';
import { describeError } from '../text/describeError';
import type { MessageKey } from '../text/useText';
import { useHoldConfirmation } from '../ui/ConfirmDialog';
import { type Tools, useTools } from '../ui/useTools';
import { type Forecast, type ForecastContext, touches, type Write } from './writes';

const useStyles = makeStyles({
  parts: { display: 'grid', gap: '12px', justifyItems: 'start', ':empty': { display: 'none' } },
});

function concerns({ watches }: WritePreview, write: Write): boolean {
  const fields = watches[write.resource];
  return fields !== undefined && (write.kind === 'delete' || fields.some((field) => touches(write, field)));
}

/** A preview that fails says so in its own place, and counts as a reason to ask. */
async function forecastsOf(
  writes: readonly Write[],
  tools: Tools,
  reading: Pick<ForecastContext, 'send' | 'signal' | 'isForQuestion'>,
): Promise<Forecast[]> {
  const { viewer, catalogue, language, t } = tools;
  const forecasts = catalogue.previews.map(async (preview): Promise<Forecast | undefined> => {
    const watched = writes.filter((write) => concerns(preview, write));
    if (watched.length === 0) return undefined;
    try {
      const { default: forecast } = await preview.load();
      return await forecast(watched, { ...reading, viewer, language, t });
    } catch (error) {
      return { content: t('effect.unknown', { cause: describeError(error, t) }), question: 'effect.unknownQuestion' };
    }
  });
  return (await Promise.all(forecasts)).filter((forecast) => forecast !== undefined);
}

/** Previews read the same lists, and read them again for each change to the writes. `stop` ends the reads under way. */
function readingOnce(send: Send): { send: Send; stop: () => void } {
  const answers = new Map<string, Promise<unknown>>();
  let stopper = new AbortController();
  const once: Send = (endpoint, ...given) => {
    const key = JSON.stringify([endpoint.name, given[0]]);
    const answer = answers.get(key) ?? send(endpoint, ...([given[0], stopper.signal] as typeof given));
    answers.set(key, answer);
    answer.catch(() => answers.delete(key));
    return answer as Promise<typeof endpoint.Types.ResultType>;
  };
  const stop = (): void => {
    stopper.abort();
    stopper = new AbortController();
    answers.clear();
  };
  return { send: once, stop };
}

function Forecasts({ forecasts }: { forecasts: readonly Forecast[] }): ReactNode {
  return (
    <div className={useStyles().parts}>
      {forecasts.map(({ content }, index) => (
        <div key={index}>{content}</div>
      ))}
    </div>
  );
}

interface ConsequencesProps {
  /** They are worked out again when its identity changes. */
  writes: readonly Write[];
  /** Stands there when no feature has anything to say. */
  otherwise?: ReactNode;
}

/** What the features say that some writes would bring about. */
export function Consequences({ writes, otherwise }: ConsequencesProps): ReactNode {
  const tools = useTools();
  const { catalogue, dispatch, t } = tools;
  const organisation = writes[0]?.organisation ?? tools.organisation;
  const read = useMemo(() => readingOnce(bindSend(dispatch, organisation)), [dispatch, organisation]);
  useEffect(() => read.stop, [read]);
  const [answer, setAnswer] = useState<{ writes: readonly Write[]; forecasts: Forecast[] }>();
  const isWatched = catalogue.previews.some((preview) => writes.some((write) => concerns(preview, write)));
  useEffect(() => {
    if (!isWatched) return undefined;
    const stopper = new AbortController();
    // A long list is not read to its end for a dialog that has closed.
    const send: Send = async (endpoint, ...given) => {
      stopper.signal.throwIfAborted();
      return read.send(endpoint, ...given);
    };
    void forecastsOf(writes, tools, { send, signal: stopper.signal, isForQuestion: false }).then(
      (forecasts) => stopper.signal.aborted || setAnswer({ writes, forecasts }),
    );
    return () => stopper.abort();
  }, [isWatched, writes, tools, read]);
  useHoldConfirmation(isWatched && answer?.writes !== writes);
  if (!isWatched) return otherwise;
  if (answer?.writes !== writes) return <Spinner size="extra-tiny" label={t('effect.working')} aria-busy />;
  return answer.forecasts.length > 0 ? <Forecasts forecasts={answer.forecasts} /> : otherwise;
}

/** For a few writes that are made anew on each render. It keeps its identity while they say the same. */
export function useSteady(writes: readonly Write[]): readonly Write[] {
  const text = JSON.stringify(writes);
  return useMemo(() => JSON.parse(text) as Write[], [text]);
}

/** Saving takes one key, and a preview may be out of sight. So writes that take something away ask first. */
export async function confirmWrites(
  writes: readonly Write[],
  tools: Tools,
  confirm: MessageKey = 'save',
): Promise<boolean> {
  const { send, dialogs, t } = tools;
  const stopper = new AbortController();
  try {
    const reading = { send: readingOnce(send).send, signal: stopper.signal, isForQuestion: true };
    const forecasts = await forecastsOf(writes, tools, reading);
    const question = forecasts.find((forecast) => forecast.question)?.question;
    if (!question) return true;
    return await dialogs.confirm({
      title: t(question),
      preview: <Forecasts forecasts={forecasts} />,
      confirm: t(confirm),
      cancel: t('form.keepEditing'),
    });
  } finally {
    stopper.abort();
  }
}
