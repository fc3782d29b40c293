// Version 3 of SFTP. A string is held as latin1, one character a byte, so that a name in any character set stays whole.
import type { Inlet } from '../inlet';

export const TYPE = {
  init: 1,
  version: 2,
  open: 3,
  close: 4,
  read: 5,
  write: 6,
  lstat: 7,
  fstat: 8,
  setstat: 9,
  fsetstat: 10,
  opendir: 11,
  readdir: 12,
  remove: 13,
  mkdir: 14,
  rmdir: 15,
  realpath: 16,
  stat: 17,
  rename: 18,
  readlink: 19,
  symlink: 20,
  status: 101,
  handle: 102,
  name: 104,
  attributes: 105,
  extended: 200,
} as const;

export const STATUS = { ok: 0, end: 1, noSuchFile: 2, denied: 3, failure: 4, unsupported: 8 } as const;

/** OpenSSH's own limit is a quarter of this. */
const LONGEST_PACKET = 1024 * 1024;

/** The length, the type, and the number of a request or the version. */
const HEAD = 9;

export class MalformedPacket extends Error {}

/** A request's failure, as the client is to hear it. */
export class SftpFailure extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

/** It stays in the pieces that it arrived in, so a file's content is passed on without a copy. */
export class Packet {
  readonly type: number;
  readonly id: number;
  private readonly length: number;
  private copied: Buffer;
  private place = HEAD;

  /** Undefined at the end of the stream. */
  static async from(inlet: Inlet): Promise<Packet | undefined> {
    const head = await inlet.peek(HEAD);
    if (!head) return undefined;
    const length = 4 + head.readUInt32BE();
    if (length < HEAD || length > LONGEST_PACKET) throw new MalformedPacket();
    const pieces = await inlet.take(length);
    return pieces && new Packet(head, pieces);
  }

  private constructor(
    head: Buffer,
    readonly pieces: Buffer[],
  ) {
    this.length = 4 + head.readUInt32BE();
    this.type = head.readUInt8(4);
    this.id = head.readUInt32BE(5);
    this.copied = pieces[0] ?? head;
  }

  get hasMore(): boolean {
    return this.place < this.length;
  }

  number(): number {
    return this.bytes(4).readUInt32BE();
  }

  string(): string {
    return this.bytes(this.number()).toString('latin1');
  }

  rest(): Buffer {
    return this.bytes(this.length - this.place);
  }

  private bytes(count: number): Buffer {
    const end = this.place + count;
    if (end > this.length) throw new MalformedPacket();
    if (end > this.copied.length) this.copied = Buffer.concat(this.pieces, Math.min(end + 256, this.length));
    const bytes = this.copied.subarray(this.place, end);
    this.place = end;
    return bytes;
  }
}

export type Field = number | string | Buffer;

function encoded(field: Field): Buffer[] {
  if (typeof field === 'string') return [...encoded(field.length), Buffer.from(field, 'latin1')];
  if (typeof field !== 'number') return [field];
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(field);
  return [bytes];
}

export function packetOf(type: number, ...fields: Field[]): Buffer {
  const body = Buffer.concat([Buffer.of(type), ...fields.flatMap(encoded)]);
  return Buffer.concat([...encoded(body.length), body]);
}

export const statusPacket = (id: number, { code, message }: SftpFailure): Buffer =>
  packetOf(TYPE.status, id, code, Buffer.from(message).toString('latin1'), '');
