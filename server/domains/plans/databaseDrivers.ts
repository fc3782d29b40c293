import type { Duplex } from 'node:stream';

export interface DatabaseSession {
  /** Changes the password of the account that is signed in, which needs no privilege. */
  changeOwnPassword(password: string): Promise<unknown>;
  close(): Promise<unknown>;
}

interface DatabaseLogin {
  user: string;
  password: string;
  database: string | undefined;
  /** The database's certificate cannot be checked, as an application has no field for an authority. */
  ssl: { rejectUnauthorized: false } | undefined;
}

export interface Driver {
  signIn(stream: Duplex, login: DatabaseLogin): Promise<DatabaseSession>;
  isWrongPassword(error: unknown): boolean;
  lacksTls(error: unknown): boolean;
  /** Whether the server answered with this error, and so did not do what was asked. */
  isAnswer(error: unknown): boolean;
}

const factsOf = (error: unknown): Record<string, unknown> => Object(error) as Record<string, unknown>;

const mysql: Driver = {
  async signIn(stream, { user, password, ssl }) {
    const { createConnection } = await import('mysql2/promise');
    // No database is chosen: the account may have no right to the application's own. A server may ask for local files.
    const connection = await createConnection({
      stream,
      user,
      password,
      ssl,
      flags: ['-LOCAL_FILES'],
      connectTimeout: 0,
    });
    connection.on('error', () => undefined);
    return {
      async changeOwnPassword(next) {
        // The driver escapes with backslashes, which a server can be set not to honour.
        await connection.query("SET SESSION sql_mode = ''");
        const [version] = await connection.query('SELECT VERSION()');
        const isMariaDb = /mariadb/i.test(JSON.stringify(version));
        return isMariaDb
          ? connection.query('SET PASSWORD = PASSWORD(?)', [next])
          : connection
              .query('ALTER USER USER() IDENTIFIED BY ? REPLACE ?', [next, password])
              .catch((error: unknown) => {
                // Before 8.0.13 there is no REPLACE, and no policy that asks for it.
                if (factsOf(error).code !== 'ER_PARSE_ERROR') throw error;
                return connection.query('ALTER USER USER() IDENTIFIED BY ?', [next]);
              });
      },
      close: () => connection.end(),
    };
  },
  isWrongPassword: (error) => factsOf(error).code === 'ER_ACCESS_DENIED_ERROR',
  lacksTls: (error) => factsOf(error).code === 'HANDSHAKE_NO_SSL_SUPPORT',
  isAnswer: (error) => Boolean(factsOf(error).sqlState),
};

const postgresql: Driver = {
  async signIn(stream, { user, password, database = 'postgres', ssl }) {
    const { Client } = (await import('pg')).default;
    // The driver expects a socket that it can connect itself.
    const socket = Object.assign(stream, {
      setNoDelay: () => undefined,
      connect: () => process.nextTick(() => stream.emit('connect')),
    });
    const client = new Client({ stream: () => socket, user, password, database, ssl: ssl ?? false });
    await client.on('error', () => undefined).connect();
    return {
      changeOwnPassword: (next) => client.query(`ALTER ROLE SESSION_USER PASSWORD ${client.escapeLiteral(next)}`),
      close: () => client.end(),
    };
  },
  isWrongPassword: (error) => factsOf(error).code === '28P01',
  lacksTls: (error) => /does not support SSL/.test(String(factsOf(error).message)),
  isAnswer: (error) => factsOf(error).severity === 'ERROR',
};

export const DRIVERS: Partial<Record<string, Driver>> = { mysql, mariadb: mysql, postgresql };
