import { posix } from 'node:path';
import type { Outlet } from '../../../../adapters/sshChannels';
import { forbidden } from '../../../../engine/requests/errors';
import type { Exit } from '../../../terminal/hostChannels';
import { carry, type HostEnd, hostEndOf, type Job, startOnHost } from '../hostEnd';
import type { Inlet } from '../inlet';
import type { ScpCommand } from '../reading/transfers';
import { type Place, placesOf } from './places';
import { TransferLog } from './transferLog';

const NEWLINE = 0x0a;
const LONGEST_LINE = 16 * 1024;
const ENTRY = /^([CD])[0-7]{4} (\d{1,15}) ([^\n]+)\n$/;

interface Party {
  inlet: Inlet;
  outlet: Outlet;
}

/** Follows scp's own protocol, in which the source announces each file and the sink answers every step. */
class ScpRelay {
  hasRefused = false;
  private readonly log: TransferLog;
  private readonly source: Party;
  private readonly sink: Party;
  /** The folders that the copy is in, as whole paths. */
  private readonly folders: string[] = [];

  constructor(
    private readonly job: Job,
    host: HostEnd,
    private readonly direction: ScpCommand['direction'],
    private readonly places: readonly Place[],
  ) {
    const near = { inlet: job.user.input, outlet: job.user.output };
    const far = { inlet: host.output, outlet: host.input };
    this.log = new TransferLog(job.session);
    [this.source, this.sink] = direction === 'Upload' ? [near, far] : [far, near];
  }

  async run(): Promise<void> {
    const { source, sink } = this;
    if ((await this.passAnswer(sink, source)) === undefined) return;
    for (;;) {
      const line = await source.inlet.until(NEWLINE, LONGEST_LINE);
      if (line.at(-1) !== NEWLINE) return;
      const text = line.toString('latin1');
      const [, kind, size, name] = ENTRY.exec(text) ?? [];
      if (kind && name) {
        const path = this.pathOf(this.log.textOf(Buffer.from(name, 'latin1')));
        await (kind === 'C' ? this.passFile(line, path, Number(size)) : this.passFolder(line, path));
      } else if (/^(?:E\n|T[\d ]+\n)$/.test(text)) {
        if (text === 'E\n') this.folders.pop();
        await this.pass(line);
      } else if (line[0] === 1 || line[0] === 2) {
        await this.noteComplaint(line);
        await sink.outlet.write(line);
      } else throw forbidden(this.job.session.pass.context.t('channel.notScp', { line: text.slice(0, 80).trim() }));
    }
  }

  private pathOf(name: string): string {
    const folder = this.folders.at(-1);
    if (folder !== undefined) return posix.join(folder, name);
    const { places } = this;
    const { path = '', isFolder = true } = places.find((each) => posix.basename(each.path) === name) ?? places[0] ?? {};
    if (this.direction === 'Download') return posix.join(posix.dirname(path), name);
    return isFolder ? posix.join(path, name) : path;
  }

  /** The host says so of a file that it cannot read. */
  private async noteComplaint(line: Buffer): Promise<void> {
    const [, filename] = /^.scp: (.+): [^:]+$/s.exec(this.log.textOf(line)) ?? [];
    if (filename && this.direction === 'Download')
      await this.log.add([{ operate: 'Download', filename, is_success: false }]);
  }

  private async passFolder(line: Buffer, path: string): Promise<void> {
    const isUpload = this.direction === 'Upload';
    const refusal = this.log.refusalOf(this.direction);
    if (refusal) {
      await this.log.add([{ operate: isUpload ? 'Mkdir' : 'Download', filename: path, is_success: false }]);
      return this.refuse(path, refusal);
    }
    const attempt = isUpload ? await this.log.begin('Mkdir', path) : undefined;
    if (!(await this.pass(line))) return;
    this.folders.push(path);
    await attempt?.succeeded();
  }

  private async passFile(line: Buffer, path: string, size: number): Promise<void> {
    const { source, sink } = this;
    const attempt = await this.log.begin(this.direction, path);
    if (attempt.refusal) return this.refuse(path, attempt.refusal);
    if (!(await this.pass(line))) return;
    for (let missing = size; missing > 0;) {
      const piece = await source.inlet.next(missing);
      if (!piece) return;
      missing -= piece.length;
      await sink.outlet.write(piece);
    }
    const isRead = await this.passAnswer(source, sink);
    if (isRead !== undefined && (await this.passAnswer(sink, source)) && isRead) await attempt.succeeded();
  }

  /** The source takes it for the sink's answer, and goes on with its next file. */
  private async refuse(path: string, refusal: string): Promise<void> {
    this.hasRefused = true;
    // An scp shows what is not ASCII as numbers, so the words go to standard error.
    this.job.user.say(refusal);
    const complaint = Buffer.from(`\x01scp: ${path.replace(/\p{Cc}/gu, ' ')}: Permission denied\n`);
    await this.source.outlet.write(complaint);
    if (this.direction === 'Download') await this.sink.outlet.write(complaint);
  }

  private async pass(line: Buffer): Promise<boolean | undefined> {
    await this.sink.outlet.write(line);
    return this.passAnswer(this.sink, this.source);
  }

  /** A NUL for yes, or else a line that says why not. Undefined where that party has gone. */
  private async passAnswer(from: Party, to: Party): Promise<boolean | undefined> {
    const first = await from.inlet.next(1);
    if (!first) return undefined;
    const isYes = first[0] === 0;
    await to.outlet.write(isYes ? first : Buffer.concat([first, await from.inlet.until(NEWLINE, LONGEST_LINE)]));
    return isYes;
  }
}

export async function serveScp(job: Job, { direction, paths }: ScpCommand, command: string): Promise<Exit> {
  const places = await placesOf(job, paths, direction === 'Upload');
  const host = hostEndOf(job, await startOnHost(job, 'files', (link) => link.start({ command })));
  const relay = new ScpRelay(job, host, direction, places);
  // Where the host's scp dies while it is sent a file, nothing more that the user sends can be delivered.
  if (direction === 'Upload') void host.exit.then(() => job.user.input.end());
  const exit = await carry(job, host, {
    // The two directions take turns, so one reader follows both.
    input: 'none',
    async output() {
      await relay.run();
      await host.input.end();
      await host.output.each(() => undefined);
    },
  });
  return relay.hasRefused ? { code: 1 } : exit;
}
