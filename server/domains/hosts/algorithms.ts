import type { Duplex } from 'node:stream';
import type { Algorithms, ServerHostKeyAlgorithm } from 'ssh2';

const KEY_ALGORITHMS: ServerHostKeyAlgorithm[] = [
  ...(['ssh-ed25519', 'ecdsa-sha2-nistp256', 'ecdsa-sha2-nistp384', 'ecdsa-sha2-nistp521'] as const),
  ...(['rsa-sha2-512', 'rsa-sha2-256', 'ssh-rsa'] as const),
];

const after = <const Name>(...append: Name[]): Record<'append' | 'prepend' | 'remove', Name[]> => ({
  append,
  prepend: [],
  remove: [],
});

/** They come last, so a host that has anything better uses that. */
const OLD: Algorithms = {
  kex: after('diffie-hellman-group14-sha1', 'diffie-hellman-group-exchange-sha1', 'diffie-hellman-group1-sha1'),
  cipher: after('aes256-cbc', 'aes192-cbc', 'aes128-cbc', '3des-cbc'),
  hmac: after('hmac-sha1-96', 'hmac-md5', 'hmac-md5-96'),
};

/** The library's word for each list of a host's offer, in the order that they are sent. */
const LISTS = ['key exchange', 'host key', 'C->S cipher', 'S->C cipher', 'C->S MAC', 'S->C MAC'];

/** A packet's length, its padding's, its type and the offer's random bytes. */
const BEFORE_LISTS = 22;
const LONGEST_GREETING = 16 * 1024;

/** The pinned kind of key comes first, so that a host which gains a better key is not taken for another host. */
export function algorithmsFor(pinnedType: string | undefined, allowsOld = false): Algorithms {
  const isPinned = (name: string): boolean => name.replace(/^rsa-.*/, 'ssh-rsa') === pinnedType;
  const keys: ServerHostKeyAlgorithm[] = allowsOld ? [...KEY_ALGORITHMS, 'ssh-dss'] : KEY_ALGORITHMS;
  const serverHostKey = keys.toSorted((left, right) => Number(isPinned(right)) - Number(isPinned(left)));
  return { ...(allowsOld && OLD), serverHostKey };
}

/** What a host says in clear before anything is agreed, which the library keeps to itself. */
export class Greeting {
  private text = '';

  constructor(stream: Duplex) {
    const listen = (chunk: Buffer): void => {
      this.text += chunk.toString('latin1');
      if (this.text.length > LONGEST_GREETING) stream.off('data', listen);
    };
    // Unlike `on`, this does not set the stream flowing before the library listens.
    stream.prependListener('data', listen);
    this.stop = (): void => void stream.off('data', listen);
  }

  readonly stop: () => void;

  /** Such as `SSH-2.0-OpenSSH_9.2p1 Debian-2`. */
  get software(): string {
    return /^SSH-.*/m.exec(this.text)?.[0] ?? '';
  }

  /** Whether something other than SSH has answered. A busy sshd says one of these lines in place of its name. */
  get isForeign(): boolean {
    return this.text !== '' && !/^(SSH-|Exceeded MaxStartups|Not allowed at this time)/m.test(this.text);
  }

  /** The algorithms that the host offers, of the kind that the library's message found no match for. */
  unmatched(message: string): string | undefined {
    const wanted = LISTS.findIndex((list) => message.includes(`no matching ${list}`));
    if (wanted < 0) return undefined;
    const packet = Buffer.from(this.text.replace(/^[^]*?SSH-.*\r?\n/, ''), 'latin1');
    let at = BEFORE_LISTS;
    let names = '';
    for (let list = 0; list <= wanted && at + 4 <= packet.length; list += 1) {
      names = packet.toString('latin1', at + 4, at + 4 + packet.readUInt32BE(at));
      at += 4 + names.length;
    }
    const algorithms = names.split(',').filter((name) => /^[\w@.+=-]+$/.test(name) && !/^(kex-strict|ext-)/.test(name));
    return algorithms.slice(0, 10).join(', ');
  }
}
