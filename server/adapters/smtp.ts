import { dial } from './dialling';

const TIMEOUT = 20_000;

export interface MailServer {
  host: string;
  port: number;
  /** `tls` from the first byte, or `starttls` after the greeting. Either verifies the certificate. */
  security: 'none' | 'tls' | 'starttls';
  login?: { user: string; pass: string };
}

export interface Letter {
  from: { name: string; address: string };
  to: string;
  subject: string;
  text: string;
  html: string;
}

export async function deliver(
  { host, port, security, login }: MailServer,
  letter: Letter,
  allowed: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  const { createTransport } = await import('nodemailer');
  // Left to itself, the library would resolve the name past the confinement.
  const connection = await dial(host, port, allowed, signal, TIMEOUT);
  try {
    await createTransport({
      ...{ host, port, connection, auth: login },
      ...{ secure: security === 'tls', requireTLS: security === 'starttls', ignoreTLS: security === 'none' },
      ...{ connectionTimeout: TIMEOUT, greetingTimeout: TIMEOUT, socketTimeout: TIMEOUT },
    }).sendMail({ ...letter, to: { name: '', address: letter.to }, signal });
  } finally {
    connection.destroy();
  }
}
