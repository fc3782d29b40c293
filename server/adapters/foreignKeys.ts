import { createDecipheriv, createHmac, createPrivateKey } from 'node:crypto';
import { type Algorithm, hashRawSync } from '@node-rs/argon2';
import type sshpk from 'sshpk';

/** Most servers never need it, and a transaction cannot await `import()`. */
// eslint-disable-next-line @typescript-eslint/no-require-imports
export const loadSshpk = (): typeof sshpk => require('sshpk') as typeof sshpk;

/** The library has this format, and its types do not. */
const PUTTY = 'putty' as sshpk.PrivateKeyFormatType;

const ARGON2: Record<string, Algorithm | undefined> = { Argon2d: 0, Argon2i: 1, Argon2id: 2 };

/** In KiB, and in KiB times passes. PuTTY's own choice is 8,192 KiB for a tenth of a second; other writes wait. */
const MOST_MEMORY = 128 * 1024;
const MOST_WORK = 1024 * 1024;

function withLength(part: string | Buffer): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(Buffer.byteLength(part));
  return Buffer.concat([length, Buffer.from(part)]);
}

/** The library reads version 3 of PuTTY's format only in clear. See appendix C of PuTTY's manual. */
function decryptedPuttyKey(text: string, passphrase: string): string {
  const header = (name: string): string => new RegExp(`^${name}: ?(.*)$`, 'm').exec(text)?.[1] ?? '';
  const lines = (name: string): string => new RegExp(`^${name}-Lines: .*\\n([^:]*)\\n.*:`, 'm').exec(text)?.[1] ?? '';
  const memoryCost = Number(header('Argon2-Memory'));
  const timeCost = Number(header('Argon2-Passes'));
  if (!(memoryCost <= MOST_MEMORY && memoryCost * timeCost <= MOST_WORK)) throw new Error('Too costly to open');
  const derived = hashRawSync(passphrase, {
    algorithm: ARGON2[header('Key-Derivation')],
    memoryCost,
    timeCost,
    parallelism: Number(header('Argon2-Parallelism')),
    salt: Buffer.from(header('Argon2-Salt'), 'hex'),
    outputLen: 80,
  });
  const cipher = createDecipheriv('aes-256-cbc', derived.subarray(0, 32), derived.subarray(32, 48));
  const secret = Buffer.concat([cipher.setAutoPadding(false).update(lines('Private'), 'base64'), cipher.final()]);
  const known = Buffer.from(lines('Public'), 'base64');
  const covered = [header('PuTTY-User-Key-File-3'), header('Encryption'), header('Comment'), known, secret];
  const mac = createHmac('sha256', derived.subarray(48)).update(Buffer.concat(covered.map(withLength)));
  if (mac.digest('hex') !== header('Private-MAC')) throw new Error('Wrong passphrase');
  return text
    .replace(/^Encryption: .*/m, 'Encryption: none')
    .replace(/^Key-Derivation: [^]*/m, `Private-Lines: 1\n${secret.toString('base64')}\n`);
}

function parseForeign(text: string, passphrase: string): sshpk.PrivateKey {
  const { parsePrivateKey } = loadSshpk();
  if (!text.startsWith('PuTTY-')) {
    const pem = createPrivateKey({ key: text, passphrase }).export({ type: 'pkcs8', format: 'pem' });
    return parsePrivateKey(pem, 'pkcs8');
  }
  const isSealed = /^PuTTY-User-Key-File-3: .*\nEncryption: aes256-cbc$/m.test(text);
  return parsePrivateKey(isSealed ? decryptedPuttyKey(text, passphrase) : text, PUTTY, { passphrase });
}

/** A PKCS#8 or PuTTY key in OpenSSH's format, with no passphrase. Undefined where it cannot be opened. */
export function toOpenSshKey(text: string, passphrase = ''): string | undefined {
  try {
    return parseForeign(text.trim().replace(/\r\n/g, '\n'), passphrase).toString('openssh');
  } catch {
    return undefined;
  }
}
