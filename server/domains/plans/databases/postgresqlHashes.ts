import { createHash, createHmac, pbkdf2, randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { ChangeWithheld } from './driver';

/** What SASLprep drops or turns into a space, beyond what normalising changes. */
const MAPPED = /[\p{Default_Ignorable_Code_Point}\u1680\u1806]/u;

/** PostgreSQL takes a password as it is where SASLprep refuses it, as it does one with an emoji. */
async function prepared(password: string): Promise<string> {
  const { default: saslprep } = await import('@mongodb-js/saslprep');
  try {
    return saslprep(password);
  } catch {
    // Some drivers, ours among them, would still change these characters, and could then not sign in.
    if (password.normalize('NFKC') !== password || MAPPED.test(password)) throw new ChangeWithheld('ambiguousPassword');
    return password;
  }
}

/** What the server stores for a password (RFC 7677). It also serves where `pg_hba.conf` says `md5` or `password`. */
export async function scramVerifier(password: string, iterations: number): Promise<string> {
  const salt = randomBytes(16);
  const salted = await promisify(pbkdf2)(await prepared(password), salt, iterations, 32, 'sha256');
  const keyFor = (name: string): Buffer => createHmac('sha256', salted).update(name).digest();
  const storedKey = createHash('sha256').update(keyFor('Client Key')).digest('base64');
  return `SCRAM-SHA-256$${iterations}:${salt.toString('base64')}$${storedKey}:${keyFor('Server Key').toString('base64')}`;
}

/** For servers before version 10, which would take a verifier for the password itself. */
export const md5Hash = (password: string, user: string): string =>
  `md5${createHash('md5').update(`${password}${user}`).digest('hex')}`;
