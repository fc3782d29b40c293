import { posix } from 'node:path';
import type { Outlet } from '../../../../adapters/sshChannels';
import type { Inlet } from '../inlet';
import type { RsyncRequest } from '../reading/transfers';
import type { Place } from './places';
import type { Operation, Outcome, TransferLog } from './transferLog';

const NEWLINE = 0x0a;
const LONGEST_LINE = 32 * 1024;
const MOST_IN_A_WRITE = 200;

/** How rsync begins each line of its log. */
const STAMP = /^\d{4}\/\d\d\/\d\d \d\d:\d\d:\d\d \[\d+\] /;
const FAILURE = /^rsync: .*?(?:failed to open|mkstemp|write failed on|opendir|link_stat) "(.+)"/;

/** `changes` is as `--itemize-changes` shows them. A file whose attributes alone change has not moved. */
function operationOf(changes: string, { direction }: RsyncRequest): Operation | undefined {
  if (changes.startsWith('*deleting')) return 'Delete';
  if (/^[<>]f/.test(changes)) return direction;
  if (direction === 'Download') return undefined;
  if (changes.startsWith('cd')) return 'Mkdir';
  return /^(?:cL|h)/.test(changes) ? 'Symlink' : undefined;
}

const unescaped = (name: string): Buffer =>
  Buffer.from(
    name.replace(/\\#([0-3][0-7]{2})/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8))),
    'latin1',
  );

/** Takes the lines of rsync's log out of its standard error, and enters their files in the transfer log. */
export class RsyncReport {
  /** The paths of the command that turned out to be files. They have their entries already. */
  private readonly named = new Set<string>();
  private readonly unwritten: Outcome[] = [];
  /** Alone, a file takes the name of a destination that is no folder. With others, that becomes one. */
  private lone: { operate: Operation; name: string } | undefined;
  private isIntoFolder: boolean;
  private isWriting = false;
  private writing = Promise.resolve();

  /** The mark also ends each entry, as a name may hold a line break. `%b` makes rsync report a file only once it is whole. */
  static formatFor(mark: string): string {
    return `${mark} %b|%i|%f|${mark}`;
  }

  constructor(
    private readonly log: TransferLog,
    private readonly mark: string,
    private readonly request: RsyncRequest,
    private readonly places: readonly Place[],
  ) {
    this.isIntoFolder = places[0]?.isFolder ?? true;
  }

  async read(errors: Inlet, user: Outlet): Promise<void> {
    let entry = '';
    for (
      let line = await errors.until(NEWLINE, LONGEST_LINE);
      line.length > 0;
      line = await errors.until(NEWLINE, LONGEST_LINE)
    ) {
      const text = entry + line.toString('latin1');
      const said = text.replace(STAMP, '');
      entry = said.startsWith(this.mark) && !said.endsWith(`|${this.mark}\n`) && text.length < LONGEST_LINE ? text : '';
      if (said === text) await user.writeError(line);
      else if (!entry) this.note(said);
      if (this.unwritten.length >= MOST_IN_A_WRITE) await this.writing;
    }
  }

  /** Gives the command's own paths that were copied as files. */
  async finish(): Promise<ReadonlySet<string>> {
    if (this.lone) this.enter(this.lone.operate, this.places[0]?.path ?? this.lone.name, true);
    await this.writing;
    return this.named;
  }

  private note(said: string): void {
    const { request, log } = this;
    const [, failed] = FAILURE.exec(said) ?? [];
    if (failed) return this.enter(request.direction, log.textOf(unescaped(failed)), false);
    const [, changes = '', raw = ''] =
      new RegExp(`^${this.mark} [^|]*\\|([^|]*)\\|([^]*)\\|${this.mark}\\n$`).exec(said) ?? [];
    const operate = operationOf(changes, request);
    if (!operate) return;
    const name = log.textOf(unescaped(raw));
    if (request.direction === 'Download') {
      const path = this.sourceOf(name);
      this.enter(operate, path, true);
      if (request.removesSources) this.enter('Delete', path, true);
    } else if (!this.isIntoFolder && !this.lone && operate !== 'Mkdir') this.lone = { operate, name };
    else {
      for (const each of [...(this.lone ? [this.lone] : []), { operate, name }])
        this.enter(each.operate, posix.join(this.places[0]?.path ?? '', each.name), true);
      this.lone = undefined;
      this.isIntoFolder = true;
    }
  }

  /** rsync drops the slash at the start of a whole path, and gives any other from the account's home. */
  private sourceOf(name: string): string {
    const rooted = posix.join('/', name);
    const isUnder = ({ path }: Place): boolean => rooted.startsWith(path.replace(/[*?[{].*|\/$/s, ''));
    return this.places.some(isUnder) ? rooted : posix.join(this.places[0]?.home ?? '/', name);
  }

  /** Entries that come while a write is under way share the next one. */
  private enter(operate: Operation, filename: string, is_success: boolean): void {
    if (operate === this.request.direction && this.places.some(({ path }) => path === filename)) {
      if (is_success) this.named.add(filename);
      return;
    }
    this.unwritten.push({ operate, filename, is_success });
    if (this.isWriting) return;
    this.isWriting = true;
    this.writing = this.write();
    // `read` or `finish` reports it.
    this.writing.catch(() => undefined);
  }

  private async write(): Promise<void> {
    while (this.unwritten.length > 0) await this.log.add(this.unwritten.splice(0, MOST_IN_A_WRITE));
    this.isWriting = false;
  }
}
