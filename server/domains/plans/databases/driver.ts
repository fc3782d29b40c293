import type { Duplex } from 'node:stream';
import type { TLSSocket } from 'node:tls';

export interface DatabaseSession {
  /** Changes the password of the account that is signed in, which needs no privilege. */
  changeOwnPassword(password: string): Promise<unknown>;
  close(): Promise<unknown>;
}

export interface DatabaseLogin {
  host: string;
  user: string;
  password: string;
  database: string | undefined;
  /** Asks for TLS. It is called before anything is sent over that, and throws to refuse the server. */
  checkTls: ((socket: TLSSocket) => void) | undefined;
}

export interface Driver {
  signIn(stream: Duplex, login: DatabaseLogin): Promise<DatabaseSession>;
  isWrongPassword(error: unknown): boolean;
  lacksTls(error: unknown): boolean;
  /** Whether the server answered with this error, and so did not do what was asked. */
  isAnswer(error: unknown): boolean;
}

/** The driver has left the password as it was, for a reason of its own. */
export class ChangeWithheld extends Error {
  constructor(readonly reason: 'wouldBeLogged' | 'ambiguousPassword') {
    super(reason);
  }
}

export const factsOf = (error: unknown): Record<string, unknown> => Object(error) as Record<string, unknown>;
