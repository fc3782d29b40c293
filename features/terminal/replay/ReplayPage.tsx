import { type ReactNode, useMemo } from 'react';
import { buildUrl, SERVER_PAGES } from '@contract/api/http';
import type { CommandRow, SessionRow } from '@contract/endpoints/sessions';
import { parseWireTime } from '@contract/time/datetime';
import { download } from '@features/sessions/public';
import { useText } from '@kit/text/useText';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { TextLink } from '@kit/ui/TextLink';
import { SessionFrame } from '../SessionFrame';
import type { Cast } from './Cast';
import type { Moment } from './CommandList';
import { Player } from './Player';
import { useReplay } from './useReplay';
import { useVerdict, Verdict } from './Verdict';

/** How long after a command its output has usually begun, in seconds. */
const OUTPUT_DELAY = 0.5;

function momentsOf(commands: readonly CommandRow[], cast: Cast | undefined, duration: number): Moment[] {
  const secondsTo = (command: CommandRow | undefined): number =>
    command
      ? ((command.timestamp_ms ?? command.timestamp * 1000) - (cast?.header.timestamp ?? 0) * 1000) / 1000
      : Infinity;
  return commands.map((command, index): Moment => {
    const at = Math.min(secondsTo(command), duration);
    return {
      command,
      at,
      shownAt: Math.max(at, Math.min(at + OUTPUT_DELAY, secondsTo(commands[index + 1]) - 0.001, duration)),
    };
  });
}

function Recording({ id, oid, ended }: { id: string; oid: string; ended: number }): ReactNode {
  const t = useText();
  const { cast, commands, arrived, isWhole, error, retry } = useReplay(id, oid);
  // The end of a session is known to the second.
  const duration = isWhole || !cast ? arrived : Math.max(arrived, ended + 1 - cast.header.timestamp);
  const moments = useMemo(() => momentsOf(commands, cast, duration), [commands, cast, duration]);
  const finding = useVerdict(id);
  if (!finding) return <Loading />;
  const content = (): ReactNode => {
    if (error) return <LoadFailure error={error} onRetry={retry} />;
    if (cast) return <Player cast={cast} moments={moments} duration={duration} arrived={arrived} />;
    return isWhole ? <Placeholder title={t('sessions:blocked.noRecording')} /> : <Loading />;
  };
  return (
    <>
      <Verdict finding={finding} />
      {content()}
    </>
  );
}

export default function ReplayPage(): ReactNode {
  const t = useText();
  const content = (session: SessionRow): ReactNode => {
    const address = { id: session.id, oid: session.org_id };
    if (session.can_replay)
      return <Recording {...address} ended={parseWireTime(session.date_end ?? '')?.toSeconds() ?? 0} />;
    if (session.is_finished) return <Placeholder title={t('sessions:blocked.noRecording')} />;
    return (
      <Placeholder title={t('terminal:stillLive')}>
        <TextLink to={buildUrl(SERVER_PAGES.monitor, address)}>{t('sessions:monitor')}</TextLink>
      </Placeholder>
    );
  };
  return <SessionFrame action={download}>{content}</SessionFrame>;
}
