import { createReadStream } from 'node:fs';
import { ReadableStream as NodeStream } from 'node:stream/web';
import { text } from 'node:stream/consumers';

type Bytes = AsyncIterable<Uint8Array>;

const AGE_HEADER = 'age-encryption.org/';

const DAMAGED = 'the file is damaged: it was cut short or altered';

/** `Readable.toWeb` would read thousands of chunks ahead. This reads one when one is wanted. */
const toWeb = (bytes: Bytes): ReadableStream<Uint8Array> => NodeStream.from(bytes) as ReadableStream<Uint8Array>;

export async function isEncrypted(file: string): Promise<boolean> {
  return (await text(createReadStream(file, { end: AGE_HEADER.length - 1 }))) === AGE_HEADER;
}

/** In the format of age, so that its own tool opens the file too. */
export async function* encrypted(plain: Bytes, passphrase: string): Bytes {
  const { Encrypter } = await import('age-encryption');
  const encrypter = new Encrypter();
  encrypter.setPassphrase(passphrase);
  yield* (await encrypter.encrypt(toWeb(plain))) as unknown as Bytes;
}

/** Each part is checked before it is given out, and a file that ends early fails at its end. */
export async function* decrypted(sealed: Bytes, passphrase: string): Bytes {
  const { Decrypter } = await import('age-encryption');
  const decrypter = new Decrypter();
  decrypter.addPassphrase(passphrase);
  try {
    yield* (await decrypter.decrypt(toWeb(sealed))) as unknown as Bytes;
  } catch (error) {
    // The disk's errors have a code. The library's have nothing but their text.
    if (!(error instanceof Error) || 'code' in error) throw error;
    throw new Error(error.message.includes('no identity matched') ? 'the passphrase is wrong' : DAMAGED);
  }
}
