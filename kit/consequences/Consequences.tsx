import { makeStyles, Spinner } from '@fluentui/react-components';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { bindSend, type Send } from '@store/send';
import type { WritePreview } from '../registry/manifest';
import { describeError } from '../text/describeError';
import type { MessageKey } from '../text/useText';
import { useHoldConfirmation } from '../ui/ConfirmDialog';
import { type Tools, useTools } from '../ui/useTools';
import { type Forecast, touches, type Write } from './writes';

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
  send: Send,
  isForQuestion: boolean,
): Promise<Forecast[]> {
  const { viewer, catalogue, language, t } = tools;
  const forecasts = catalogue.previews.map(async (preview): Promise<Forecast | undefined> => {
    const watched = writes.filter((write) => concerns(preview, write));
    if (watched.length === 0) return undefined;
    try {
      const { default: forecast } = await preview.load();
      return await forecast(watched, { viewer, language, t, send, isForQuestion });
    } catch (error) {
      return { content: t('effect.unknown', { cause: describeError(error, t) }), question: 'effect.unknownQuestion' };
    }
  });
  return (await Promise.all(forecasts)).filter((forecast) => forecast !== undefined);
}

/** Previews read the same lists, and read them again for each change to the writes. */
function readingOnce(send: Send): Send {
  const answers = new Map<string, Promise<unknown>>();
  return (endpoint, ...given) => {
    const key = JSON.stringify([endpoint.name, given[0]]);
    const answer = answers.get(key) ?? send(endpoint, ...given);
    answers.set(key, answer);
    answer.catch(() => answers.delete(key));
    return answer as Promise<typeof endpoint.Types.ResultType>;
  };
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
  const [answer, setAnswer] = useState<{ writes: readonly Write[]; forecasts: Forecast[] }>();
  const isWatched = catalogue.previews.some((preview) => writes.some((write) => concerns(preview, write)));
  useEffect(() => {
    if (!isWatched) return undefined;
    const stopper = new AbortController();
    // A long list is not read to its end for a dialog that has closed.
    const send: Send = async (endpoint, ...given) => {
      stopper.signal.throwIfAborted();
      return read(endpoint, ...given);
    };
    void forecastsOf(writes, tools, send, false).then(
      (forecasts) => stopper.signal.aborted || setAnswer({ writes, forecasts }),
    );
    return () => stopper.abort();
  }, [isWatched, writes, tools, read]);
  useHoldConfirmation(isWatched && answer?.writes !== writes);
  if (!isWatched) return otherwise;
  if (answer?.writes !== writes) return <Spinner size="extra-tiny" label={t('effect.working')} />;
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
  const forecasts = await forecastsOf(writes, tools, readingOnce(send), true);
  const question = forecasts.find((forecast) => forecast.question)?.question;
  if (!question) return true;
  return dialogs.confirm({
    title: t(question),
    preview: <Forecasts forecasts={forecasts} />,
    confirm: t(confirm),
    cancel: t('form.keepEditing'),
  });
}
