import { once } from 'node:events';
import { isIP } from 'node:net';
import type { Duplex } from 'node:stream';
import { checkServerIdentity, connect, type TLSSocket } from 'node:tls';

export interface Certificate {
  /** As `openssl x509 -fingerprint -sha256` prints it. */
  fingerprint: string;
  /** Whether a known authority says that it is valid now, and for the host that was asked for. */
  isVouched: boolean;
}

/** Takes any certificate, so the caller has to judge `certificateOf` before it sends anything. */
export async function startTls(socket: Duplex, host: string): Promise<TLSSocket> {
  const secure = connect({ socket, host, servername: isIP(host) ? undefined : host, rejectUnauthorized: false });
  await once(
    secure.on('error', () => undefined),
    'secureConnect',
  );
  return secure;
}

export function certificateOf(socket: TLSSocket, host: string): Certificate {
  const certificate = socket.getPeerCertificate();
  if (!certificate.fingerprint256) throw new Error('It showed no certificate');
  return {
    fingerprint: certificate.fingerprint256,
    isVouched: socket.authorized && checkServerIdentity(host, certificate) === undefined,
  };
}
