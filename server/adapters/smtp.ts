import { isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { isHostName } from '@contract/access/addresses';
import { causeOf, dial, isLoopback } from './dialling';

const TIMEOUT = 20_000;

export interface MailServer {
  host: string;
  port: number;
  /** `tls` from the first byte, `starttls` after the greeting, or that if `offered`. Each verifies the certificate. */
  security: 'offered' | 'tls' | 'starttls';
  login?: { user: string; pass: string };
  /** The host name of this site, to greet the server with. */
  siteName: string;
}

export interface Letter {
  from: { name: string; address: string };
  to: string;
  subject: string;
  text: string;
  html: string;
}

/** The connection could not be encrypted, so neither the password nor the letter was sent. */
export class EncryptionError extends Error {
  constructor(
    readonly kind: 'noTls' | 'untrusted',
    message: string,
  ) {
    super(message);
  }
}

/** Strict servers take only a full domain name, or the address that the connection comes from (RFC 5321). */
function greetingName(siteName: string, ownAddress: string): string {
  const fullName = [siteName, hostname()].find((name) => name.includes('.') && isHostName(name));
  return fullName ?? (isIPv6(ownAddress) ? `[IPv6:${ownAddress}]` : `[${ownAddress}]`);
}

function explained(error: unknown): unknown {
  const { command, responseCode } = Object(error) as { command?: string; responseCode?: number };
  const cause = causeOf(error);
  if (command === 'STARTTLS' && responseCode) return new EncryptionError('noTls', cause);
  return !responseCode && cause.includes('certificate') ? new EncryptionError('untrusted', cause) : error;
}

/** The server will never take this letter. A refused sign-in or sender is a fault of the settings, which can be mended. */
export function isRefusedForGood(error: unknown): boolean {
  const { command = '', responseCode = 0 } = Object(error) as { command?: string; responseCode?: number };
  return responseCode >= 500 && ['RCPT TO', 'DATA'].includes(command);
}

export async function deliver(
  { host, port, security, login, siteName }: MailServer,
  letter: Letter,
  allowed: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  const { createTransport } = await import('nodemailer');
  // Left to itself, the library would resolve the name past the confinement.
  const connection = await dial(host, port, allowed, signal, TIMEOUT);
  // Whoever sits on the way can strike out the offer of STARTTLS, so a password does not depend on it.
  const exposesPassword = login !== undefined && !isLoopback(connection.remoteAddress ?? '');
  try {
    await createTransport({
      host,
      port,
      connection,
      name: greetingName(siteName, connection.localAddress ?? ''),
      auth: login,
      secure: security === 'tls',
      requireTLS: security === 'starttls' || exposesPassword,
      connectionTimeout: TIMEOUT,
      greetingTimeout: TIMEOUT,
      socketTimeout: TIMEOUT,
    }).sendMail({ ...letter, to: { name: '', address: letter.to }, signal });
  } catch (error) {
    throw explained(error);
  } finally {
    connection.destroy();
  }
}
