import { createHash } from 'node:crypto';
import { pipeline as connect, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as pause } from 'node:timers/promises';
import { createGzip } from 'node:zlib';
import { pack } from 'tar-stream';
import type { PackedFile } from './manifest';

const GZIP_HEADER = Buffer.from('1f8b0800000000000003', 'hex');
const EMPTY_BLOCK = Buffer.from('000000ffff', 'hex');
const LONGEST_SILENCE = 1000;

type Bytes = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** A tar.gz file that is sent as it is filled, and is filled no faster than it is taken. */
export class Archive {
  readonly files: PackedFile[] = [];
  private readonly tar = pack();

  constructor(
    private readonly folder: string,
    private readonly time: number,
  ) {}

  async add(name: string, size: number, content: Bytes): Promise<PackedFile> {
    const hash = createHash('sha256');
    async function* hashed(): AsyncGenerator<Uint8Array> {
      for await (const chunk of content) {
        hash.update(chunk);
        yield chunk;
      }
    }
    const entry = this.tar.entry({ name: `${this.folder}/${name}`, size, mtime: new Date(this.time), mode: 0o600 });
    await pipeline(Readable.from(hashed(), { objectMode: false }), entry);
    const file = { name, size, sha256: hash.digest('hex') };
    this.files.push(file);
    return file;
  }

  addParts(name: string, parts: readonly Uint8Array[]): Promise<PackedFile> {
    const size = parts.reduce((sum, { length }) => sum + length, 0);
    return this.add(name, size, parts);
  }

  addText(name: string, text: string): Promise<PackedFile> {
    return this.addParts(name, [Buffer.from(text)]);
  }

  finish(): void {
    this.tar.finalize();
  }

  /** Breaks the connection, so that a part never passes for the whole. */
  abandon(error?: Error): void {
    this.tar.destroy(error);
  }

  /**
   * Checking a long trail comes before the first file, and a proxy would take that silence for a dead connection. So
   * the header goes out at once, and blocks that hold nothing follow it until there is something to send.
   */
  async *bytes(): AsyncGenerator<Uint8Array> {
    const gzip = connect(this.tar, createGzip({ level: 3, chunkSize: 65_536 }), () => undefined);
    const chunks: AsyncIterableIterator<Buffer, Buffer> = gzip[Symbol.asyncIterator]();
    const coming = chunks.next();
    // A failure is thrown below, unless the download has been given up by then.
    coming.catch(() => undefined);
    yield GZIP_HEADER;
    while (!(await Promise.race([coming, pause(LONGEST_SILENCE, undefined, { ref: false })]))) yield EMPTY_BLOCK;
    yield (await coming).value.subarray(GZIP_HEADER.length);
    yield* chunks;
  }
}
