import { createHash, createPublicKey, generateKeyPairSync } from 'node:crypto';
import type { ParsedKey, utils } from 'ssh2';
import { loadSshpk } from './foreignKeys';

/** Each thread would pay for the library, and most never need it. A transaction cannot await `import()`. */
// eslint-disable-next-line @typescript-eslint/no-require-imports
const loadUtils = (): typeof utils => (require('ssh2') as { utils: typeof utils }).utils;

export interface KeyFacts {
  comment: string;
  /** MD5 in colon-separated hexadecimal, which is the form that the API shows. */
  fingerprint: string;
  /** As OpenSSH shows it. */
  sha256: string;
  /** One line of an `authorized_keys` file. */
  publicKey: string;
}

function parse(text: string, passphrase?: string): ParsedKey | undefined {
  try {
    // An OpenSSH file that holds no key parses to nothing at all.
    const key: ParsedKey | Error | undefined = loadUtils().parseKey(text.trim(), passphrase || undefined);
    return key instanceof Error || typeof key?.getPublicSSH !== 'function' ? undefined : key;
  } catch {
    return undefined;
  }
}

function factsOf(key: ParsedKey): KeyFacts {
  const blob = key.getPublicSSH();
  const fingerprint = createHash('md5')
    .update(blob)
    .digest('hex')
    .replace(/..(?!$)/g, '$&:');
  const sha256 = `SHA256:${createHash('sha256').update(blob).digest('base64').replace(/=+$/, '')}`;
  return { comment: key.comment, fingerprint, sha256, publicKey: `${key.type} ${blob.toString('base64')}` };
}

export function readPublicKey(text: string): KeyFacts | undefined {
  const key = parse(text);
  return key && !key.isPrivateKey() ? factsOf(key) : undefined;
}

export function readPrivateKey(text: string, passphrase?: string): KeyFacts | undefined {
  const key = parse(text, passphrase);
  return key?.isPrivateKey() ? factsOf(key) : undefined;
}

/** Goes by the format's own marks, so it also holds for a key that could not be opened. */
export function isEncryptedKey(text: string): boolean {
  const [, body] = /BEGIN OPENSSH PRIVATE KEY-+([^-]+)-+END/.exec(text) ?? [];
  if (body === undefined) return /ENCRYPTED|^Encryption: aes/m.test(text);
  return Buffer.from(body, 'base64').subarray(0, 80).includes('bcrypt');
}

const FEWEST_RSA_BITS = 2048;

/** DSA and short RSA keys can be broken. */
export function isStrongKey(publicKey: string): boolean {
  const key = parse(publicKey);
  if (key?.type !== 'ssh-rsa') return key !== undefined && key.type !== 'ssh-dss';
  return (createPublicKey(key.getPublicPEM()).asymmetricKeyDetails?.modulusLength ?? 0) >= FEWEST_RSA_BITS;
}

export function isSignedBy(publicKey: string, data: Buffer, signature: Buffer, hash?: string): boolean {
  // The library returns an error, and does not throw it, for a signature that it cannot read.
  const verdict: unknown = parse(publicKey)?.verify(data, signature, hash);
  return verdict === true;
}

/** Not by ssh2, which writes half of its private keys in a way that PuTTY refuses. */
export function generateKeyPair(comment: string): { private: string; public: string } {
  const pem = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'sec1', format: 'pem' });
  const key = Object.assign(loadSshpk().parsePrivateKey(pem), { comment });
  return { private: key.toString('openssh'), public: key.toPublic().toString('ssh') };
}
