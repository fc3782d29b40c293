import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

const ALGORITHM = 'aes-256-gcm';
const FORMAT = 'v1';
const TAG_BYTES = 16;

export const KEY_BYTES = 32;

/** A stored secret. It has to be revealed on purpose, so it cannot slip into an answer or a log. */
export class Secret {
  constructor(readonly reveal: () => string) {}

  static of(text: string): Secret {
    return new Secret(() => text);
  }

  toJSON(): string {
    return '[secret]';
  }
}

/** Encrypts secrets as `v1.nonce.tag.ciphertext`, each part in base64url. */
export class Vault {
  constructor(private readonly key: Buffer) {}

  /** A key for another purpose, from which this one cannot be worked out. */
  derive(purpose: string): Buffer {
    return Buffer.from(hkdfSync('sha256', this.key, '', `Gatehouse ${purpose}`, KEY_BYTES));
  }

  seal(text: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv(ALGORITHM, this.key, nonce, { authTagLength: TAG_BYTES });
    const ciphertext = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
    return [FORMAT, ...[nonce, cipher.getAuthTag(), ciphertext].map((part) => part.toString('base64url'))].join('.');
  }

  /** Throws when the text was sealed with another key or has been altered. */
  open(sealed: string): string {
    const [format, ...parts] = sealed.split('.');
    const [nonce, tag, ciphertext] = parts.map((part) => Buffer.from(part, 'base64url'));
    if (format !== FORMAT || !nonce || !tag || !ciphertext) throw new Error('A stored secret has an unknown format');
    const decipher = createDecipheriv(ALGORITHM, this.key, nonce, { authTagLength: TAG_BYTES }).setAuthTag(tag);
    return Buffer.concat([decipher.update(ciphertext), decipher.final()]).toString('utf8');
  }
}
