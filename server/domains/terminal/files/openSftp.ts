import type { SFTPWrapper } from 'ssh2';
import { sftpOverChannel } from '../../../adapters/sftpOverChannel';
import { connectToAsset } from '../../hosts/connect';
import { HostFailure } from '../../hosts/failure';
import { quoted } from '../../hosts/quoting';
import { Shell } from '../../hosts/shell';
import type { Pass } from '../admission';
import { askHost } from '../shell';

/** Where the systems that ship OpenSSH keep its SFTP server. */
const FOLDERS = '/usr/lib/openssh /usr/libexec/openssh /usr/lib/ssh /usr/libexec/ssh /usr/libexec /usr/lib';

const START_SERVER = `for folder in ${FOLDERS}; do [ -x $folder/sftp-server ] && exec $folder/sftp-server; done`;

/** Signs in and starts SFTP as the account, after a switch by running the server itself. The signal closes it. */
export async function openSftp(
  pass: Pick<Pass, 'context' | 'asset' | 'login'>,
  signal: AbortSignal,
): Promise<SFTPWrapper> {
  const { context, asset, login } = pass;
  const client = await connectToAsset(context, asset, login, signal);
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
  const sftp = await sftpOverChannel(await shell.start(`exec /bin/sh -c ${quoted(START_SERVER)}`));
  const isServed = await askHost<boolean>(client, pass, signal, (done) => {
    sftp.on('error', hangUp);
    sftp.once('ready', () => done(undefined, true));
    sftp.once('close', () => done(undefined, false));
  });
  if (!isServed) throw new HostFailure(context.t, 'noSftpServer', { username: login.username });
  return sftp;
}
