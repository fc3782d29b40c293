import iconv from 'iconv-lite';

const NAME = 104;
const EXTENDED = 200;

/** How many paths follow the id of each request that has any. */
// prettier-ignore
const PATHS: Record<number, number | undefined> = {
  3: 1, 7: 1, 9: 1, 11: 1, 13: 1, 14: 1, 15: 1, 16: 1, 17: 1, 18: 2, 19: 1, 20: 2,
};

/** The length, the type and the id. */
const HEAD = 9;
const ATTRIBUTES = { size: 1, owners: 2, mode: 4, times: 8, extended: 0x80000000 };

/** A byte that is no part of a character stands as one of these, from Unicode's private area. */
const FIRST_STAND_IN = 0xf700;
const STAND_IN = /([\uf780-\uf7ff])/;

function withLength(bytes: Buffer): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(bytes.length);
  return Buffer.concat([length, bytes]);
}

const textAt = (packet: Buffer, at: number): Buffer => packet.subarray(at + 4, at + 4 + packet.readUInt32BE(at));

function afterAttributes(packet: Buffer, start: number): number {
  const flags = packet.readUInt32BE(start);
  const size = (flag: number, bytes: number): number => (flags & flag ? bytes : 0);
  const { size: hasSize, owners, mode, times, extended } = ATTRIBUTES;
  let at = start + 4 + size(hasSize, 8) + size(owners, 8) + size(mode, 4) + size(times, 8);
  if (!(flags & extended)) return at;
  const texts = 2 * packet.readUInt32BE(at);
  at += 4;
  for (let count = 0; count < texts; count += 1) at += 4 + textAt(packet, at).length;
  return at;
}

/** Turns the file names in SFTP packets from a host's character set into UTF-8 and back, and loses no byte. */
export class SftpNames {
  private readonly encoding: string;

  constructor(charset: string) {
    // It holds all of GBK, and has a code for every other character too.
    this.encoding = charset === 'gbk' ? 'gb18030' : 'utf8';
  }

  toHost(packet: Buffer): Buffer {
    const isRename = packet[4] === EXTENDED && textAt(packet, HEAD).toString() === 'posix-rename@openssh.com';
    const paths = isRename ? 2 : (PATHS[packet[4] ?? 0] ?? 0);
    if (paths === 0) return packet;
    let at = isRename ? HEAD + 4 + textAt(packet, HEAD).length : HEAD;
    const parts = [packet.subarray(4, at)];
    for (let count = 0; count < paths; count += 1) {
      const path = textAt(packet, at);
      parts.push(withLength(this.encode(path.toString())));
      at += 4 + path.length;
    }
    return withLength(Buffer.concat([...parts, packet.subarray(at)]));
  }

  /** Throws on a packet that is cut short. The `ls -l` line that comes with each name is left out. */
  fromHost(packet: Buffer): Buffer {
    if (packet[4] !== NAME) return packet;
    let at = HEAD + 4;
    const parts = [packet.subarray(4, at)];
    for (let left = packet.readUInt32BE(HEAD); left > 0; left -= 1) {
      const name = textAt(packet, at);
      at += 4 + name.length;
      at += 4 + textAt(packet, at).length;
      const end = afterAttributes(packet, at);
      parts.push(withLength(Buffer.from(this.decode(name))), Buffer.alloc(4), packet.subarray(at, end));
      at = end;
    }
    return withLength(Buffer.concat(parts));
  }

  private encode(path: string): Buffer {
    const encodePart = (part: string): Buffer =>
      STAND_IN.test(part) ? Buffer.of(part.charCodeAt(0) - FIRST_STAND_IN) : iconv.encode(part, this.encoding);
    return Buffer.concat(path.split(STAND_IN).map(encodePart));
  }

  /** Each folder's name is taken on its own, so that it reads the same in every path. */
  private decode(path: Buffer): string {
    const decodeName = (raw: string): string => {
      const bytes = Buffer.from(raw, 'latin1');
      const name = iconv.decode(bytes, this.encoding, { stripBOM: false });
      if (this.encode(name).equals(bytes)) return name;
      return raw.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(FIRST_STAND_IN + byte.charCodeAt(0)));
    };
    return path.toString('latin1').split('/').map(decodeName).join('/');
  }
}
