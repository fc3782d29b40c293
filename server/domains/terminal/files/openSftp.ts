import type { Client, SFTPWrapper } from 'ssh2';
import { sftpOverChannel } from '../../../adapters/sftpOverChannel';
import { HostFailure } from '../../hosts/failure';
import { Shell } from '../../hosts/shell';
import { softwareOf } from '../../hosts/ssh';
import { charsetOf } from '../../hosts/charset';
import { type Access, askHost, HostChannels } from '../hostChannels';

/** Starts SFTP as the account, after a switch by running the server itself. */
export async function openSftp(client: Client, access: Access, signal: AbortSignal): Promise<SFTPWrapper> {
  const { context, asset, login } = access;
  const charset = charsetOf(asset, context);
  const { channel } = await new HostChannels(client, access, signal).startSftp();
  const sftp = await sftpOverChannel(channel, { charset, software: softwareOf(client) });
  const isServed = await askHost<boolean>(client, access, signal, (done) => {
    sftp.on('error', () => client.end());
    sftp.once('ready', () => done(undefined, true));
    sftp.once('close', () => done(undefined, false));
  });
  if (isServed) return sftp;
  if (login.from) throw new HostFailure(context.t, 'noSftpServer', { username: login.username });
  // It names an expired password, which is the usual cause.
  await new Shell(client, context, asset, login, signal).checkUsable();
  throw new HostFailure(context.t, 'noSftp', { username: login.username });
}
