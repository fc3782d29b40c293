import type { ClientChannel, SFTPWrapper } from 'ssh2';

/** Speaks SFTP with a command that is running. It emits `ready` once that has answered, and `close` at its end. */
export async function sftpOverChannel(channel: ClientChannel): Promise<SFTPWrapper> {
  const { SFTP } = await import('ssh2/lib/protocol/SFTP.js');
  const carrier = {
    _protocol: {
      // The library offers its extensions and larger packets only to OpenSSH.
      _remoteIdentRaw: Buffer.from('SSH-2.0-OpenSSH_9'),
      channelData: (_: number, data: Buffer) => channel.write(data),
      channelClose: () => channel.close(),
    },
  };
  // The channel keeps to the host's window itself.
  const outgoing = { id: 0, state: 'open', window: Infinity, packetSize: Infinity };
  const sftp = new SFTP(carrier, { type: 'sftp', incoming: {}, outgoing }, {});
  channel.on('data', (chunk: Buffer) => sftp.push(chunk));
  channel.once('close', () => {
    outgoing.state = 'closed';
    sftp.push(null);
    sftp.emit('close');
  });
  // The caller listens first.
  setImmediate(() => {
    channel.resume().stderr.resume();
    sftp._init();
  });
  return sftp as unknown as SFTPWrapper;
}
