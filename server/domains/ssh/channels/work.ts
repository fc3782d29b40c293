import { forbidden } from '../../../engine/requests/errors';
import type { Exit } from '../../terminal/hostChannels';
import type { Visit } from '../visit';
import { serveCommand } from './command';
import { serveTransfer } from './files/transfer';
import { jobOf } from './hostEnd';
import { transferOf } from './reading/transfers';
import type { Work } from './sessionChannel';
import type { Stays } from './stays';
import { serveTerminal } from './terminal';
import type { UserChannel } from './userChannel';

/** Finds the host, has the user admitted, and does what the channel is for. */
export async function serveWork(
  visit: Visit,
  stays: Stays,
  user: UserChannel,
  { command, subsystem }: Work,
): Promise<Exit> {
  if (subsystem !== undefined && subsystem !== 'sftp')
    throw forbidden(visit.context.t('channel.noSubsystem', { name: subsystem }));
  const isShell = command === undefined && subsystem === undefined;
  const target = await visit.target(isShell ? user.screen : undefined);
  if (!target) return { code: 0 };

  const transfer = subsystem ? { tool: 'sftp' as const } : transferOf(command ?? '');
  if (transfer) {
    const stay = await stays.at(target, 'files', user);
    return serveTransfer(jobOf(user, stay, await stay.sharedSession('files')), transfer, command);
  }
  const { pty } = user.wishes;
  if (pty) return serveTerminal(user, await stays.at(target, 'shell', user), pty, command);
  const stay = await stays.at(target, 'commands', user);
  return stay.inCommandSession((session) => serveCommand(jobOf(user, stay, session), command));
}
