import { posix } from 'node:path';
import type { Translate } from '../../../../engine/requests/texts';
import type { SftpHost } from './sftpHost';
import { SftpFailure, STATUS, TYPE } from './sftpPackets';

/** A refusal of ours, where any other failure is the host's. */
export class SftpRefusal extends SftpFailure {
  constructor(message: string) {
    super(STATUS.denied, message);
  }
}

const isUnder = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.replace(/\/?$/, '/'));

async function realPathOf(host: SftpHost, path: string): Promise<string> {
  const answer = await host.ask(TYPE.realpath, path);
  answer.number();
  return answer.string();
}

/**
 * A system user's SFTP root. Paths are the host's own, as they are in a shell, and none may lead out of it. Each method
 * gives the path that the host is to be sent, with no link left in it to follow.
 */
export class SftpRoot {
  /** `wanted` is the root as the system user names it. */
  static async enter(
    host: SftpHost,
    wanted: string,
    outside: (root: string) => string,
    t: Translate,
  ): Promise<SftpRoot> {
    const [root, home] = await Promise.all([realPathOf(host, wanted), realPathOf(host, '.')]);
    await host.ask(TYPE.stat, root);
    return new SftpRoot(host, root, isUnder(root, home) ? home : root, outside(root), t);
  }

  /** `start` is the account's home, or the root where that lies outside. */
  private constructor(
    private readonly host: SftpHost,
    private readonly root: string,
    readonly start: string,
    private readonly outsideWords: string,
    private readonly t: Translate,
  ) {}

  /** As it was asked for. `..` stays, as only the host knows where it leads after a link. */
  absolute(path: string): string {
    return path.startsWith('/') ? path : `${this.start.replace(/\/$/, '')}/${path}`;
  }

  /** Where a path really leads. Its last part need not exist. */
  async follow(path: string): Promise<string> {
    const asked = this.checked(path);
    const real = await realPathOf(this.host, asked).catch(async (error: unknown) => {
      // What exists outside is none of the client's business.
      this.inside(posix.normalize(asked));
      const { base } = posix.parse(asked);
      if (!(error instanceof SftpFailure) || error.code !== STATUS.noSuchFile || /^\.{0,2}$/.test(base)) throw error;
      // Only OpenSSH resolves a name that is not there yet. One that is there is a link that leads nowhere.
      const entry = await this.inFolder(asked);
      const isThere = await this.host.ask(TYPE.lstat, entry).then(Boolean, () => false);
      if (isThere) throw error;
      return entry;
    });
    return this.inside(real);
  }

  /** An entry itself. A link in the last place is not followed, unless a slash comes after it. */
  async entry(path: string): Promise<string> {
    const asked = this.checked(path);
    return /\/\.{0,2}$/.test(asked) ? this.follow(asked) : this.inside(await this.inFolder(asked));
  }

  /** The same, for one that is to be removed, renamed or replaced. */
  async changedEntry(path: string): Promise<string> {
    const entry = await this.entry(path.replace(/(?<=[^/])\/+$/, ''));
    if (entry === this.root) throw new SftpRefusal(this.t('files.rootStays'));
    return entry;
  }

  /** A new link may lead nowhere yet, but not out. */
  checkTarget(link: string, target: string): void {
    this.inside(posix.resolve(posix.dirname(link), target));
  }

  private async inFolder(asked: string): Promise<string> {
    const { dir, base } = posix.parse(asked);
    const folder = await realPathOf(this.host, dir).catch((error: unknown) => {
      this.inside(posix.normalize(asked));
      throw error;
    });
    return posix.join(folder, base);
  }

  /** A host would read a path only up to a NUL, and Windows takes a backslash for a slash. */
  private checked(path: string): string {
    if (path.includes('\0') || (/^\/[A-Z]:/i.test(this.root) && path.includes('\\')))
      throw new SftpFailure(STATUS.noSuchFile, this.t('files.missing'));
    return this.absolute(path);
  }

  private inside(path: string): string {
    if (!isUnder(this.root, path)) throw new SftpRefusal(this.outsideWords);
    return path;
  }
}
