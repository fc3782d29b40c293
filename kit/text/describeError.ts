import { errorText, serverMessage } from '@contract/api/errors';
import { isApiError, isInDoubt } from '@store/apiError';
import type { MessageKey, Translate } from './useText';

const FIXED_TEXTS: Record<string, MessageKey> = {
  400: 'error.badRequest',
  401: 'signIn.expired',
  403: 'error.forbidden',
  404: 'error.notFound',
  409: 'error.conflict',
  502: 'error.gateway',
  503: 'error.gateway',
  504: 'error.gateway',
  network: 'error.network',
  timeout: 'error.timeout',
};

/** The server's own message where there is one, else a fixed text for the kind of failure. */
export function describeCause(error: unknown, t: Translate): string {
  if (error instanceof Error && error.name === 'ChunkLoadError') return t('state.staleAction');
  if (!isApiError(error)) return error instanceof Error ? error.message : t('error.unknown');
  if (Number(error.status) < 300) return t('error.brokenOff');
  const fieldErrors = error.status === 400 ? errorText(error.body) : '';
  return (
    serverMessage(error.body) ??
    (fieldErrors || t(FIXED_TEXTS[error.status] ?? 'error.server', { status: error.status }))
  );
}

/** For a place that shows a failure with no heading of its own. */
export function describeError(error: unknown, t: Translate): string {
  return isInDoubt(error) ? `${t('error.inDoubt')} ${describeCause(error, t)}` : describeCause(error, t);
}
