import { posix } from 'node:path';

export const HOME = '/home/practice';

/** It all lives in the server's memory, so a practice host's disk is small. */
const CAPACITY = { bytes: 16 * 1024 * 1024, entries: 1000 };

export interface Entry {
  /** Absent for a folder. */
  content?: Buffer;
  modified: number;
}

export class FileFailure extends Error {
  constructor(message: 'No such file or directory' | 'Is a directory' | 'File exists' | 'No space left on device') {
    super(message);
  }
}

/** A practice host's files, by absolute path. Nothing here touches a real disk. */
export class FileTree {
  private readonly entries = new Map<string, Entry>([['/', { modified: Date.now() }]]);

  constructor(files: Readonly<Record<string, string>>) {
    for (const [path, text] of Object.entries(files)) {
      for (let folder = posix.dirname(path); folder !== '/'; folder = posix.dirname(folder))
        this.entries.set(folder, { modified: Date.now() });
      this.write(path, Buffer.from(text));
    }
  }

  find(path: string): Entry | undefined {
    return this.entries.get(path);
  }

  get(path: string): Entry {
    const entry = this.find(path);
    if (!entry) throw new FileFailure('No such file or directory');
    return entry;
  }

  read(path: string): Buffer {
    const { content } = this.get(path);
    if (!content) throw new FileFailure('Is a directory');
    return content;
  }

  list(folder: string): [name: string, entry: Entry][] {
    const own = this.get(folder);
    if (own.content) return [[posix.basename(folder), own]];
    return [...this.entries]
      .filter(([path]) => path !== '/' && posix.dirname(path) === folder)
      .map(([path, entry]): [string, Entry] => [posix.basename(path), entry])
      .sort(([left], [right]) => left.localeCompare(right));
  }

  write(path: string, content: Buffer): void {
    const old = this.find(path) ? this.read(path).length : 0;
    const used = [...this.entries.values()].reduce((sum, entry) => sum + (entry.content?.length ?? 0), 0);
    if (used - old + content.length > CAPACITY.bytes) throw new FileFailure('No space left on device');
    this.put(path, { content, modified: Date.now() });
  }

  makeFolder(path: string): void {
    if (this.find(path)) throw new FileFailure('File exists');
    this.put(path, { modified: Date.now() });
  }

  remove(path: string): void {
    for (const [inner] of this.under(path)) if (inner !== '/') this.entries.delete(inner);
  }

  rename(from: string, to: string): void {
    if (this.find(to) || to.startsWith(`${from}/`) || from === '/') throw new FileFailure('File exists');
    const moved = this.under(from);
    this.put(to, this.get(from));
    this.remove(from);
    for (const [path, entry] of moved) this.entries.set(to + path.slice(from.length), entry);
  }

  private under(path: string): [string, Entry][] {
    this.get(path);
    return [...this.entries].filter(([inner]) => inner === path || inner.startsWith(path.replace(/\/?$/, '/')));
  }

  private put(path: string, entry: Entry): void {
    if (this.get(posix.dirname(path)).content) throw new FileFailure('No such file or directory');
    if (!this.find(path) && this.entries.size >= CAPACITY.entries) throw new FileFailure('No space left on device');
    this.entries.set(path, entry);
  }
}
