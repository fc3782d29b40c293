import { type ReactNode, useEffect, useState } from 'react';
import { buildUrl, SERVER_PAGES } from '@contract/api/http';
import { type Row, textOf } from '@contract/api/json';
import { RISK } from '@contract/sessions/sessions';
import { download } from '@features/sessions/public';
import { useText } from '@kit/text/useText';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { TextLink } from '@kit/ui/TextLink';
import { useSend } from '@store/hooks';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';
import { fetchContent } from '../content';
import { SessionFrame } from '../SessionFrame';
import { type Cast, parseCast } from './cast';
import type { Moment } from './CommandList';
import { Player } from './Player';

/** How long after a command its output has usually begun, in seconds. */
const OUTPUT_DELAY = 0.5;

interface Replay {
  cast: Cast | undefined;
  moments: Moment[];
}

async function loadReplay(send: Send, id: string, oid: string): Promise<Replay> {
  const [text, { results }] = await Promise.all([
    fetchContent(send, 'sessionRecording', { id, oid }).then((content) => content.text()),
    send(resourceApi('commands').list, { parameters: { session_id: id, order: 'timestamp' } }),
  ]);
  const cast = parseCast(text);
  const secondsTo = (command: Row | undefined): number =>
    command ? (Number(command.timestamp_ms) - (cast?.header.timestamp ?? 0) * 1000) / 1000 : Infinity;
  const moments = results.map((command, index): Moment => {
    const at = Math.min(secondsTo(command), cast?.duration ?? 0);
    return {
      id: textOf(command.id),
      input: textOf(command.input),
      at,
      warning: command.risk_level === RISK.dangerous ? textOf(command.outcome_display) : undefined,
      shownAt: Math.max(at, Math.min(at + OUTPUT_DELAY, secondsTo(results[index + 1]) - 0.001, cast?.duration ?? 0)),
    };
  });
  return { cast, moments };
}

function Recording({ id, oid }: { id: string; oid: string }): ReactNode {
  const t = useText();
  const send = useSend();
  const [attempt, setAttempt] = useState(0);
  const [{ replay, error }, setOutcome] = useState<{ replay?: Replay; error?: unknown }>({});
  useEffect(() => {
    loadReplay(send, id, oid).then(
      (loaded) => setOutcome({ replay: loaded }),
      (failure: unknown) => setOutcome({ error: failure }),
    );
  }, [send, id, oid, attempt]);
  if (error) return <LoadFailure error={error} onRetry={() => setAttempt(attempt + 1)} />;
  if (!replay) return <Loading />;
  const { cast, moments } = replay;
  return cast ? <Player cast={cast} moments={moments} /> : <Placeholder title={t('sessions:blocked.noRecording')} />;
}

export default function ReplayPage(): ReactNode {
  const t = useText();
  const content = (session: Row): ReactNode => {
    const address = { id: textOf(session.id), oid: textOf(session.org_id) };
    if (session.can_replay) return <Recording {...address} />;
    if (session.is_finished) return <Placeholder title={t('sessions:blocked.noRecording')} />;
    return (
      <Placeholder title={t('terminal:stillLive')}>
        <TextLink to={buildUrl(SERVER_PAGES.monitor, address)}>{t('sessions:monitor')}</TextLink>
      </Placeholder>
    );
  };
  return <SessionFrame action={download}>{content}</SessionFrame>;
}
