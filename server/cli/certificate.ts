import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import type { Certificate } from '../http/server';
import { causeOf, StartupError } from '../startupError';

export interface CertificateFiles {
  certificate: string;
  key: string;
}

const FILE_CAUSES: Record<string, string> = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' };

function read(flag: string, file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    const cause = FILE_CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? causeOf(error);
    throw new StartupError(`Cannot read ${flag} ${file}: ${cause}`);
  }
}

function parseCertificate(pem: string, file: string): X509Certificate {
  try {
    return new X509Certificate(pem);
  } catch {
    throw new StartupError(`--tls-cert ${file} holds no certificate in PEM form.`);
  }
}

function parseKey(pem: string, file: string): KeyObject {
  if (/^(-----BEGIN |Proc-Type: 4,)ENCRYPTED/m.test(pem))
    throw new StartupError(`--tls-key ${file} has a passphrase. Make a copy without one, with openssl pkey.`);
  try {
    return createPrivateKey(pem);
  } catch {
    throw new StartupError(`--tls-key ${file} holds no private key in PEM form.`);
  }
}

/** Node itself would take a key of another kind than the certificate's, and then fail every connection. */
export function readCertificate(files: CertificateFiles): Certificate {
  const cert = read('--tls-cert', files.certificate);
  const key = read('--tls-key', files.key);
  if (!parseCertificate(cert, files.certificate).checkPrivateKey(parseKey(key, files.key)))
    throw new StartupError(`--tls-key ${files.key} is not the key of the first certificate in ${files.certificate}.`);
  try {
    createSecureContext({ cert, key });
  } catch (error) {
    throw new StartupError(`Cannot use --tls-cert ${files.certificate}: ${causeOf(error)}`);
  }
  return { cert, key };
}
