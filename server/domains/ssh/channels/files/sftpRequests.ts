import { posix } from 'node:path';
import type { SftpHost } from './sftpHost';
import { type Field, type Packet, packetOf, SftpFailure, STATUS, TYPE } from './sftpPackets';
import { SftpRefusal, type SftpRoot } from './sftpRoot';
import type { Attempt, Operation, TransferLog } from './transferLog';

const OPEN = { read: 0b1, write: 0b10, anyChange: 0b111110 };
const HAS_SIZE = 0b1;

/** They name no path, and change no file that is not open for writing. */
const PLAIN_EXTENSIONS = ['limits', 'fsync', 'fstatvfs', 'users-groups-by-id'].map((name) => `${name}@openssh.com`);
const PATH_EXTENSIONS = ['posix-rename', 'hardlink', 'statvfs', 'lsetstat', 'expand-path'].map(
  (name) => `${name}@openssh.com`,
);

/** Any other is hidden from the client, as its paths could not be checked. */
export const EXTENSIONS = [...PLAIN_EXTENSIONS, ...PATH_EXTENSIONS];

interface OpenFile {
  path: string;
  mayChange: boolean;
  attempts: Attempt[];
  hasFailed: boolean;
}

const isStatus = (answer: Packet, ...codes: number[]): boolean =>
  answer.type === TYPE.status && codes.includes(answer.number());

/** Checks each of a client's requests against the root and the grant, logs it, and passes it on. */
export class SftpRequests {
  private readonly files = new Map<string, OpenFile>();
  /** A client gives up a download once it may not look at the file, and so never asks to open it. */
  private refusedLook: string | undefined;

  constructor(
    private readonly host: SftpHost,
    private readonly root: SftpRoot,
    private readonly log: TransferLog,
  ) {}

  /** Rejects with the `SftpFailure` that is to be its answer. */
  take(request: Packet): Promise<void> {
    const { root } = this;
    switch (request.type) {
      case TYPE.read:
      case TYPE.write:
        return this.move(request);
      case TYPE.open:
        return this.open(request);
      case TYPE.close:
        return this.close(request);
      case TYPE.fstat:
      case TYPE.readdir:
        return this.host.pass(request.id, request.pieces);
      case TYPE.stat:
      case TYPE.opendir:
      case TYPE.realpath:
      case TYPE.readlink:
        return this.look(request, [], request.string(), request.type === TYPE.readlink ? 'link' : 'follow');
      case TYPE.lstat:
        return this.look(request, [], request.string(), 'entry');
      case TYPE.setstat:
        return this.setAttributes(request, [], (path) => root.follow(path));
      case TYPE.fsetstat:
        return this.setOpenAttributes(request);
      case TYPE.mkdir:
        return this.change(request, 'Mkdir', (path) => root.entry(path.replace(/(?<=[^/])\/+$/, '')));
      case TYPE.remove:
      case TYPE.rmdir:
        return this.change(request, request.type === TYPE.rmdir ? 'Rmdir' : 'Delete', (path) =>
          root.changedEntry(path),
        );
      case TYPE.rename:
        return this.changeTwo(request, 'Rename', []);
      case TYPE.symlink:
        return this.link(request);
      case TYPE.extended:
        return this.extended(request, request.string());
      default:
        throw new SftpFailure(STATUS.unsupported, 'Operation unsupported');
    }
  }

  /** Logs a refused look that no request for the same path has followed. */
  async settle(path?: string): Promise<void> {
    const filename = this.refusedLook;
    this.refusedLook = undefined;
    if (filename !== undefined && filename !== path)
      await this.log.add([{ operate: 'Download', filename, is_success: false }]);
  }

  private extended(request: Packet, name: string): Promise<void> {
    if (PLAIN_EXTENSIONS.includes(name)) return this.host.pass(request.id, request.pieces);
    switch (name) {
      case 'posix-rename@openssh.com':
        return this.changeTwo(request, 'Rename', [name]);
      case 'hardlink@openssh.com':
        return this.changeTwo(request, 'Symlink', [name]);
      case 'statvfs@openssh.com':
        return this.look(request, [name], request.string(), 'follow');
      case 'lsetstat@openssh.com':
        return this.setAttributes(request, [name], (path) => this.root.entry(path));
      case 'expand-path@openssh.com':
        return this.expand(request, name);
      default:
        throw new SftpFailure(STATUS.unsupported, 'Operation unsupported');
    }
  }

  private nameOf(path: string): string {
    return this.log.textOf(Buffer.from(posix.resolve(this.root.absolute(path)), 'latin1'));
  }

  private send({ id, type }: Packet, fields: Field[], look?: (answer: Packet) => Promise<void> | void): Promise<void> {
    return this.host.pass(id, [packetOf(type, id, ...fields)], look);
  }

  private async begin(operate: Operation, filename: string): Promise<Attempt> {
    await this.settle(filename);
    const attempt = await this.log.begin(operate, filename);
    if (attempt.refusal) throw new SftpRefusal(attempt.refusal);
    return attempt;
  }

  private sendLogged(request: Packet, fields: Field[], attempt: Attempt): Promise<void> {
    return this.send(request, fields, (answer) => (isStatus(answer, STATUS.ok) ? attempt.succeeded() : undefined));
  }

  private async look(request: Packet, before: Field[], path: string, way: 'follow' | 'entry' | 'link'): Promise<void> {
    try {
      // A link that leads out tells nothing of its target.
      if (way === 'link') await this.root.follow(path);
      await this.send(request, [...before, await (way === 'follow' ? this.root.follow(path) : this.root.entry(path))]);
    } catch (error) {
      if (!(error instanceof SftpRefusal)) throw error;
      await this.settle(this.nameOf(path));
      this.refusedLook = this.nameOf(path);
      throw error;
    }
  }

  private async expand(request: Packet, name: string): Promise<void> {
    let path = request.string().replace(/^~(?:\/+|$)/, './');
    if (path.startsWith('~')) {
      const answer = await this.host.ask(TYPE.extended, name, path);
      answer.number();
      path = answer.string();
    }
    return this.look(request, [name], path, 'follow');
  }

  /** OpenSSH opens a file for reading whenever it is not asked to write, even if it is asked to empty it. */
  private async open(request: Packet): Promise<void> {
    const path = request.string();
    const flags = request.number();
    const mayChange = (flags & OPEN.anyChange) !== 0;
    const attempts: Attempt[] = [];
    if (mayChange) attempts.push(await this.begin('Upload', this.nameOf(path)));
    if (flags & OPEN.read || !(flags & OPEN.write)) attempts.push(await this.begin('Download', this.nameOf(path)));
    await this.send(request, [await this.root.follow(path), flags, request.rest()], (answer) => {
      if (answer.type === TYPE.handle) this.files.set(answer.string(), { path, mayChange, attempts, hasFailed: false });
    });
  }

  private move(request: Packet): Promise<void> {
    const file = this.files.get(request.string());
    // A guessed handle could move a file before its entry knows of it.
    if (!file) throw new SftpFailure(STATUS.failure, 'Failure');
    return this.host.pass(request.id, request.pieces, (answer) => {
      if (answer.type === TYPE.status && !isStatus(answer, STATUS.ok, STATUS.end)) file.hasFailed = true;
    });
  }

  private close(request: Packet): Promise<void> {
    const handle = request.string();
    const file = this.files.get(handle);
    this.files.delete(handle);
    return this.host.pass(request.id, request.pieces, async (answer) => {
      if (!file || file.hasFailed || !isStatus(answer, STATUS.ok)) return;
      for (const attempt of file.attempts) await attempt.succeeded();
    });
  }

  /** The log has no word for a new mode or time. A new size changes the content, and so is an upload. */
  private async admitAttributes(path: string, flags: number): Promise<Attempt | undefined> {
    return flags & HAS_SIZE || this.log.refusalOf('Upload') ? this.begin('Upload', this.nameOf(path)) : undefined;
  }

  private async setAttributes(
    request: Packet,
    before: Field[],
    find: (path: string) => Promise<string>,
  ): Promise<void> {
    const path = request.string();
    const flags = request.number();
    const attempt = await this.admitAttributes(path, flags);
    const fields = [...before, await find(path), flags, request.rest()];
    return attempt ? this.sendLogged(request, fields, attempt) : this.send(request, fields);
  }

  private async setOpenAttributes(request: Packet): Promise<void> {
    const file = this.files.get(request.string());
    if (!file?.mayChange) await this.admitAttributes(file?.path ?? '.', request.number());
    return this.host.pass(request.id, request.pieces);
  }

  private async change(request: Packet, operate: Operation, find: (path: string) => Promise<string>): Promise<void> {
    const path = request.string();
    const attempt = await this.begin(operate, this.nameOf(path));
    return this.sendLogged(request, [await find(path), request.rest()], attempt);
  }

  private async changeTwo(request: Packet, operate: Operation, before: Field[]): Promise<void> {
    const from = request.string();
    const to = request.string();
    const attempt = await this.begin(operate, `${this.nameOf(from)} => ${this.nameOf(to)}`);
    const source = await (operate === 'Rename' ? this.root.changedEntry(from) : this.root.follow(from));
    return this.sendLogged(request, [...before, source, await this.root.changedEntry(to)], attempt);
  }

  /** The target comes first, as OpenSSH has it and clients follow. */
  private async link(request: Packet): Promise<void> {
    const target = request.string();
    const path = request.string();
    const shown = this.log.textOf(Buffer.from(target, 'latin1'));
    const attempt = await this.begin('Symlink', `${shown} => ${this.nameOf(path)}`);
    const link = await this.root.changedEntry(path);
    this.root.checkTarget(link, target);
    return this.sendLogged(request, [target, link], attempt);
  }
}
