import { matchesAddress } from '@contract/access/addresses';
import { readSshAddress } from '@contract/sessions/sshAddress';
import type { Context } from '../../../engine/requests/context';
import { unavailable } from '../../../engine/requests/errors';
import { settingsOf } from '../../settings/values';
import { listenerOf, type Presence } from '../presence';

/** The listener as the caller reaches it. */
export interface Entrance extends Presence {
  /** What they sign in as: their username, or their id where a shell or OpenSSH would trip on that. */
  user: string;
}

const isLoopback = (host: string): boolean =>
  /(^|\.)localhost$/.test(host) || matchesAddress(['127.0.0.0/8', '::1'], host);

export function entranceOf(context: Context): Entrance {
  const { t, caller, request } = context;
  const listener = listenerOf(context);
  if (!listener) throw unavailable(t('ssh.notListening'));
  const given = readSshAddress(settingsOf(context).TERMINAL_SSH_ADDR);
  const reached = given ?? readSshAddress(URL.parse(request.origin)?.hostname ?? '');
  if (!reached || (!given && isLoopback(listener.host) && !isLoopback(reached.host)))
    throw unavailable(t('ssh.outOfReach'));
  const isPlain = /^[\p{L}\p{N}_][\p{L}\p{N}_.@+-]*$/u.test(caller.username);
  return {
    ...listener,
    host: reached.host,
    port: reached.port ?? listener.port,
    user: isPlain ? caller.username : caller.id,
  };
}
