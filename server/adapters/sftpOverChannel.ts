import type { ClientChannel, SFTPWrapper } from 'ssh2';
import { SftpNames } from './sftpNames';

/** More than any SFTP server sends at once. */
const LARGEST_PACKET = 1024 * 1024;

interface SftpHost {
  charset: string;
  /** Its first line, such as `SSH-2.0-OpenSSH_9.2`. The library sends larger packets to some. */
  software: string;
}

/** Gives a function that takes a stream's chunks, and calls `onPacket` with each whole packet. */
function inPackets(onPacket: (packet: Buffer) => void): (chunk: Buffer) => void {
  let pending: Buffer = Buffer.alloc(0);
  return (chunk) => {
    pending = pending.length > 0 ? Buffer.concat([pending, chunk]) : chunk;
    while (pending.length >= 4) {
      const length = 4 + pending.readUInt32BE(0);
      if (length > LARGEST_PACKET) throw new RangeError('This is not SFTP');
      if (pending.length < length) return;
      onPacket(pending.subarray(0, length));
      pending = pending.subarray(length);
    }
  };
}

/** Speaks SFTP over a channel. It emits `ready` once the other end has answered, and `close` at its end. */
export async function sftpOverChannel(channel: ClientChannel, { charset, software }: SftpHost): Promise<SFTPWrapper> {
  const { SFTP } = await import('ssh2/lib/protocol/SFTP.js');
  const names = new SftpNames(charset);
  const carrier = {
    _protocol: {
      _remoteIdentRaw: Buffer.from(software),
      channelData: (_: number, packet: Buffer) => channel.write(names.toHost(packet)),
      channelClose: () => channel.close(),
    },
  };
  // The channel keeps to the host's window itself.
  const outgoing = { id: 0, state: 'open', window: Infinity, packetSize: Infinity };
  const sftp = new SFTP(carrier, { type: 'sftp', incoming: {}, outgoing }, {});
  const take = inPackets((packet) => sftp.push(names.fromHost(packet)));
  const onData = (chunk: Buffer): void => {
    try {
      take(chunk);
    } catch {
      // Nothing that follows a broken packet can be understood.
      channel.off('data', onData).close();
    }
  };
  channel.on('data', onData).once('close', () => {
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
