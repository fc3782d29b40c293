import { execFileSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface TestCertificate {
  key: string;
  cert: string;
  fingerprint: string;
  folder: string;
}

/** Self-signed, unless an earlier one is given as its authority. */
export function makeCertificate(name: string, authority?: TestCertificate): TestCertificate {
  const folder = mkdtempSync(join(tmpdir(), 'certificate-'));
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -keyout key -out cert
    -subj /CN=${name} -addext subjectAltName=DNS:${name}`.split(/\s+/);
  const signer = authority ? ['-CA', join(authority.folder, 'cert'), '-CAkey', join(authority.folder, 'key')] : [];
  execFileSync('openssl', [...request, ...signer], { cwd: folder, stdio: 'pipe' });
  const cert = readFileSync(join(folder, 'cert'), 'utf8');
  const key = readFileSync(join(folder, 'key'), 'utf8');
  return { key, cert, fingerprint: new X509Certificate(cert).fingerprint256, folder };
}
