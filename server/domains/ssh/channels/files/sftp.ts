import iconv from 'iconv-lite';
import { forbidden } from '../../../../engine/requests/errors';
import { rootPathOf } from '../../../terminal/files/remoteFolder';
import type { Exit } from '../../../terminal/hostChannels';
import { charsetOf } from '../../../hosts/charset';
import { carry, hostEndOf, type Job, startOnHost } from '../hostEnd';
import { SftpHost } from './sftpHost';
import { MalformedPacket, Packet, packetOf, SftpFailure, statusPacket, TYPE } from './sftpPackets';
import { EXTENSIONS, SftpRequests } from './sftpRequests';
import { SftpRefusal, SftpRoot } from './sftpRoot';
import { TransferLog } from './transferLog';

/** Later versions have other packets, whose paths would not be checked. */
const VERSION = 3;

function knownExtensionsOf(version: Packet): string[] {
  const known: string[] = [];
  while (version.hasMore) {
    const name = version.string();
    const value = version.string();
    if (EXTENSIONS.includes(name)) known.push(name, value);
  }
  return known;
}

async function enterRoot({ session }: Job, host: SftpHost, log: TransferLog): Promise<SftpRoot> {
  const { context, asset, systemUser } = session.pass;
  const { t } = context;
  const charset = charsetOf(asset, context);
  const wanted = iconv.encode(rootPathOf(systemUser.sftp_root), charset).toString('latin1');
  const outside = (root: string): string => t('channel.outsideRoot', { root: log.textOf(Buffer.from(root, 'latin1')) });
  return SftpRoot.enter(host, wanted, outside, t).catch((error: unknown) => {
    if (!(error instanceof SftpFailure)) throw error;
    throw forbidden(t('files.noRoot', { root: systemUser.sftp_root, cause: error.message }));
  });
}

async function readRequests(job: Job, host: SftpHost): Promise<void> {
  const { user, session } = job;
  const greeting = await Packet.from(user.input);
  if (!greeting) return;
  if (greeting.type !== TYPE.init) throw new MalformedPacket();
  const version = await host.greet(VERSION);
  const log = new TransferLog(session);
  const requests = new SftpRequests(host, await enterRoot(job, host, log), log);
  await user.output.write(packetOf(TYPE.version, Math.min(version.id, VERSION), ...knownExtensionsOf(version)));
  const said = new Set<string>();
  for (let request = await Packet.from(user.input); request; request = await Packet.from(user.input)) {
    try {
      await requests.take(request);
    } catch (error) {
      if (!(error instanceof SftpFailure)) throw error;
      // OpenSSH's clients show only the words that they have for the status.
      if (error instanceof SftpRefusal && !said.has(error.message)) user.say(error.message);
      if (error instanceof SftpRefusal) said.add(error.message);
      await user.output.write(statusPacket(request.id, error));
    }
  }
  await requests.settle();
  await host.allAnswered();
}

/** `command` starts the server, where the client names one instead of the subsystem. */
export async function serveSftp(job: Job, command?: string): Promise<Exit> {
  const { context } = job.session.pass;
  const started = await startOnHost(job, 'files', (link) => (command ? link.start({ command }) : link.startSftp()));
  const end = hostEndOf(job, started);
  const host = new SftpHost(end, job.user.output);
  try {
    return await carry(job, end, { input: () => readRequests(job, host), output: () => host.readAnswers() });
  } catch (error) {
    throw error instanceof MalformedPacket ? forbidden(context.t('channel.notSftp')) : error;
  }
}
