import { createHash, createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import type { Vault } from '../../storage/vault';

/** What stands before the 32 bytes of an Ed25519 key in PKCS #8 (RFC 8410). */
const PKCS8_START = Buffer.from('302e020100300506032b657004220420', 'hex');

/** Keys and signatures are in base64url. */
export interface SigningKey {
  publicKey: string;
  sign(text: string): string;
}

const knownKeys = new WeakMap<Vault, SigningKey>();

/** It follows from the encryption key, so it is wherever that is kept, and cannot be replaced without it. */
export function signingKeyOf(vault: Vault): SigningKey {
  let known = knownKeys.get(vault);
  if (!known) {
    const der = Buffer.concat([PKCS8_START, vault.derive('signing key')]);
    const key = createPrivateKey({ key: der, format: 'der', type: 'pkcs8' });
    known = {
      publicKey: String(createPublicKey(key).export({ format: 'jwk' }).x),
      sign: (text) => sign(null, Buffer.from(text), key).toString('base64url'),
    };
    knownKeys.set(vault, known);
  }
  return known;
}

export function isSignedBy(publicKey: string, text: string, signature: string): boolean {
  if (!/^[\w-]{43}$/.test(publicKey)) return false;
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x: publicKey }, format: 'jwk' });
  return verify(null, Buffer.from(text), key, Buffer.from(signature, 'base64url'));
}

export function fingerprintOf(publicKey: string): string {
  const digest = createHash('sha256').update(Buffer.from(publicKey, 'base64url')).digest('base64');
  return `SHA256:${digest.replace(/=+$/, '')}`;
}
