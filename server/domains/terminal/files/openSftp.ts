import type { Client, SFTPWrapper } from 'ssh2';
import { sftpOverChannel } from '../../../adapters/sftpOverChannel';
import { HostFailure } from '../../hosts/failure';
import { Shell } from '../../hosts/shell';
import type { Pass } from '../admission';
import { askHost, START_SFTP } from '../hostChannels';

/** Starts SFTP as the account, after a switch by running the server itself. */
export async function openSftp(
  client: Client,
  pass: Pick<Pass, 'context' | 'asset' | 'login'>,
  signal: AbortSignal,
): Promise<SFTPWrapper> {
  const { context, asset, login } = pass;
  const shell = new Shell(client, context, asset, login, signal);
  const hangUp = (): void => void client.end();
  if (!login.from) {
    try {
      return (await askHost<SFTPWrapper>(client, pass, signal, (done) => client.sftp(done))).on('error', hangUp);
    } catch (error) {
      await shell.checkUsable();
      throw error;
    }
  }
  const sftp = await sftpOverChannel(await shell.start(START_SFTP));
  const isServed = await askHost<boolean>(client, pass, signal, (done) => {
    sftp.on('error', hangUp);
    sftp.once('ready', () => done(undefined, true));
    sftp.once('close', () => done(undefined, false));
  });
  if (!isServed) throw new HostFailure(context.t, 'noSftpServer', { username: login.username });
  return sftp;
}
