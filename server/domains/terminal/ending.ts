import { setMaxListeners } from 'node:events';
import type { Context } from '../../engine/requests/context';
import { type ShutOutCause, shutOutEvent } from '../identity/shutOut';
import { type EndReason, terminationEvent } from '../sessions/sessions';

/** Why a connection or a session is over. It is the reason of their signals. */
export class Ending extends Error {
  constructor(
    readonly reason: EndReason,
    message: string,
  ) {
    super(message);
  }

  /** The person may no longer be there, so what they started is ended too. */
  get isExpulsion(): boolean {
    return ['terminated', 'revoked', 'deactivated'].includes(this.reason);
  }
}

export const endingFor = ({ t }: Context, reason: EndReason): Ending => new Ending(reason, t(`ended.${reason}`));

/** Aborts once the caller gives up, the server stops, the person is shut out, or an admin terminates their work on the host. */
export function endingOf(
  { context, asset }: { context: Context; asset: { id: string } },
  givenUp: AbortSignal,
): AbortController {
  const { background, events } = context.services;
  const ending = new AbortController();
  const event = terminationEvent({ user_id: context.caller.id, asset_id: asset.id });
  const onTerminated = (name: string): void =>
    ending.abort(new Ending('terminated', context.t('ended.terminated', { name })));
  const shutOut = shutOutEvent(context.caller.id);
  const onShutOut = (cause: ShutOutCause): void =>
    ending.abort(endingFor(context, cause === 'expired' ? 'revoked' : cause));
  const onGivenUp = (): void => {
    if (background.signal.aborted) ending.abort(endingFor(context, 'interrupted'));
    else ending.abort(givenUp.reason instanceof Ending ? givenUp.reason : endingFor(context, 'left'));
  };
  const causes = [givenUp, background.signal];
  events.on(event, onTerminated).on(shutOut, onShutOut);
  for (const cause of causes) cause.addEventListener('abort', onGivenUp);
  ending.signal.addEventListener('abort', () => {
    events.off(event, onTerminated).off(shutOut, onShutOut);
    for (const cause of causes) cause.removeEventListener('abort', onGivenUp);
  });
  // Each channel and each request to the host listens to it.
  setMaxListeners(0, ending.signal);
  if (causes.some(({ aborted }) => aborted)) onGivenUp();
  return ending;
}

export function whenAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve())));
}
