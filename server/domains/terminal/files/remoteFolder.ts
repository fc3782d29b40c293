import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { FileEntryWithStats, SFTPWrapper, Stats } from 'ssh2';
import type { RemoteFile } from '@contract/sessions/terminal';
import { forbidden, Refusal, refusal } from '../../../engine/requests/errors';
import type { Translate } from '../../../engine/requests/texts';
import { untilAborted, within } from '../../hosts/failure';

const STATUS = { noSuchFile: 2, denied: 3 };
const ANSWER_SECONDS = 30;

type Done<Result> = (error: Error | null | undefined, result: Result) => void;

/** Is told of an upload's file before that is made, and afterwards whether the host is rid of it. */
export type DraftWatcher = (path: string) => Promise<(isGone: boolean) => Promise<void>>;

export function fileRefusal(error: unknown, t: Translate): Refusal {
  if (error instanceof Refusal) return error;
  const { code, message } = error as { code?: unknown; message: string };
  if (code === STATUS.noSuchFile) return refusal(404, 'object_does_not_exist', t('files.missing'));
  if (code === STATUS.denied) return forbidden(t('files.deniedByHost'));
  return refusal(409, 'host_refused', t('files.failed', { cause: message }));
}

/** `setting` is `tmp`, `home` or an absolute path. */
export const rootPathOf = (setting: string): string =>
  ({ tmp: '/tmp', home: '.' })[setting.toLowerCase()] ?? (setting || '/tmp');

/** A system user's SFTP root. Every path that it takes starts at that root, and none can lead out of it. */
export class RemoteFolder {
  root = '/';

  constructor(
    private readonly sftp: SFTPWrapper,
    private readonly t: Translate,
    private readonly closed: AbortSignal,
  ) {}

  async enter(setting: string): Promise<void> {
    this.root = await this.ask<string>((done) => this.sftp.realpath(rootPathOf(setting), done));
    await this.ask((done) => this.sftp.stat(this.root, done));
  }

  /** The path on the host as it was asked for, for the log. */
  fullPath(path: string): string {
    return posix.join(this.root, posix.resolve('/', path));
  }

  async list(path: string): Promise<RemoteFile[]> {
    const folder = await this.follow(path);
    const entries = await this.ask<FileEntryWithStats[]>((done) => this.sftp.readdir(folder, done));
    return Promise.all(
      entries.map(async ({ filename: name, attrs }): Promise<RemoteFile> => {
        // A link that leads nowhere, or out of the root, stays a link and tells nothing of its target.
        const facts = attrs.isSymbolicLink() ? await this.statOf(posix.join(path, name)).catch(() => attrs) : attrs;
        const kind = facts.isDirectory() ? 'folder' : facts.isSymbolicLink() ? 'link' : 'file';
        return { name, kind, size: facts.size, modified: facts.mtime * 1000 };
      }),
    );
  }

  async read(path: string): Promise<Readable> {
    const file = await this.follow(path);
    if (!(await this.ask<Stats>((done) => this.sftp.stat(file, done))).isFile())
      throw refusal(400, 'not_a_file', this.t('files.notAFile'));
    const handle = await this.ask<Buffer>((done) => this.sftp.open(file, 'r', done));
    return this.sftp.createReadStream(file, { handle, highWaterMark: 256 * 1024 });
  }

  /** The file gets its name only once it is whole, so a broken upload harms nothing that was there. */
  async write(path: string, content: AsyncIterable<Buffer>, mayReplace: boolean, watch: DraftWatcher): Promise<void> {
    const file = await this.place(path);
    const existing = await this.find(file);
    if (existing && (!mayReplace || existing.isDirectory())) throw this.taken(path);
    const draft = posix.join(posix.dirname(file), `.upload-${randomUUID()}`);
    const mode = existing?.isFile() ? existing.mode & 0o777 : 0o644;
    const settle = await watch(draft);
    try {
      const handle = await this.ask<Buffer>((done) => this.sftp.open(draft, 'wx', mode, done));
      if (existing?.isFile()) await this.takeOver(handle, existing);
      const sending = pipeline(content, this.sftp.createWriteStream(draft, { handle }), { signal: this.closed });
      // The stream would wait for ever for a lost host to close the file.
      await untilAborted(sending, this.closed);
      await this.ask<void>((done) =>
        existing ? this.sftp.ext_openssh_rename(draft, file, done) : this.sftp.rename(draft, file, done),
      ).catch(async (error: Error) => {
        // Only OpenSSH can replace a file in one step.
        if (!existing || !/does not support/.test(error.message)) throw error;
        await this.ask<void>((done) => this.sftp.unlink(file, done));
        await this.ask<void>((done) => this.sftp.rename(draft, file, done));
      });
    } catch (error) {
      await settle(await this.discard(draft));
      throw error;
    }
    await settle(true);
  }

  /** Removes an upload's file by its path on the host. False where the host gave no answer. */
  discard(draft: string): Promise<boolean> {
    return this.ask<void>((done) => this.sftp.unlink(draft, done)).then(
      () => true,
      (error: unknown) => Object.values(STATUS).some((code) => code === (error as { code?: unknown }).code),
    );
  }

  async makeFolder(path: string): Promise<void> {
    const folder = await this.freePlace(path);
    await this.ask<void>((done) => this.sftp.mkdir(folder, done));
  }

  async rename(path: string, newPath: string): Promise<void> {
    const from = await this.place(path);
    const to = await this.freePlace(newPath);
    await this.ask<void>((done) => this.sftp.rename(from, to, done));
  }

  async isFolder(path: string): Promise<boolean> {
    return (await this.find(await this.place(path)))?.isDirectory() ?? false;
  }

  /** A folder has to be empty. */
  async remove(path: string, isFolder: boolean): Promise<void> {
    const entry = await this.place(path);
    if (isFolder && (await this.list(path)).length > 0) throw refusal(409, 'not_empty', this.t('files.notEmpty'));
    await this.ask<void>((done) => (isFolder ? this.sftp.rmdir(entry, done) : this.sftp.unlink(entry, done)));
  }

  /** The host's umask has cut the mode. Only root may give a file away, while its owner may still set the group. */
  private async takeOver(handle: Buffer, { uid, gid, mode }: Stats): Promise<void> {
    const giveTo = (owner: number): Promise<void> => this.ask((done) => this.sftp.fchown(handle, owner, gid, done));
    // Some servers keep neither owners nor modes.
    await giveTo(uid)
      .catch(async () => giveTo((await this.ask<Stats>((done) => this.sftp.fstat(handle, done))).uid))
      .catch(() => undefined);
    await this.ask<void>((done) => this.sftp.fchmod(handle, mode & 0o777, done)).catch(() => undefined);
  }

  /** Where a path really leads, through any links. */
  private async follow(path: string): Promise<string> {
    const real = await this.ask<string>((done) => this.sftp.realpath(this.fullPath(path), done));
    if (real !== this.root && !real.startsWith(this.root.replace(/\/?$/, '/')))
      throw forbidden(this.t('files.outsideRoot'));
    return real;
  }

  /** An entry itself, which need not exist. A link in the last place is not followed. */
  private async place(path: string): Promise<string> {
    const { dir, base } = posix.parse(posix.resolve('/', path));
    if (!base) throw forbidden(this.t('files.rootStays'));
    return posix.join(await this.follow(dir), base);
  }

  private async freePlace(path: string): Promise<string> {
    const entry = await this.place(path);
    if (await this.find(entry)) throw this.taken(path);
    return entry;
  }

  private async statOf(path: string): Promise<Stats> {
    const real = await this.follow(path);
    return this.ask((done) => this.sftp.stat(real, done));
  }

  private find(entry: string): Promise<Stats | undefined> {
    return this.ask<Stats>((done) => this.sftp.lstat(entry, done)).catch((error: { code?: unknown }) => {
      if (error.code !== STATUS.noSuchFile) throw error as Error;
      return undefined;
    });
  }

  private taken(path: string): Refusal {
    return refusal(409, 'exists', this.t('files.exists', { name: posix.basename(path) }));
  }

  private ask<Result>(request: (done: Done<Result> & ((error?: Error | null) => void)) => void): Promise<Result> {
    const answer = new Promise<Result>((resolve, reject) =>
      request((error, result?: Result) => (error ? reject(error) : resolve(result as Result))),
    );
    return within(answer, this.closed, ANSWER_SECONDS, () => refusal(409, 'silent', this.t('files.silent')));
  }
}
