import { createHash } from 'node:crypto';
import { once } from 'node:events';
import type { TLSSocket } from 'node:tls';
import type { Connection } from 'mysql2/promise';
import { ChangeWithheld, type DatabaseLogin, type Driver, factsOf } from './driver';

/** The library has no public way to judge a certificate before it signs in, or to tell what the greeting said. */
interface Handshake {
  stream: TLSSocket;
  startTLS(done: (error?: unknown) => void): void;
  _isMariaDB: boolean;
}

function checkBeforeSignIn(handshake: Handshake, checkTls: NonNullable<DatabaseLogin['checkTls']>): void {
  const startTls = handshake.startTLS.bind(handshake);
  handshake.startTLS = (done) =>
    startTls((failure) => {
      if (failure) return done(failure);
      try {
        checkTls(handshake.stream);
      } catch (error) {
        return done(error);
      }
      done();
    });
}

const sha1 = (data: string | Buffer): Buffer => createHash('sha1').update(data).digest();

/** MariaDB logs statements as they come, so it is given the hash. The driver signs in to no other kind of account. */
async function changeOnMariaDb(connection: Connection, next: string): Promise<void> {
  try {
    await connection.query('SET PASSWORD = ?', [`*${sha1(sha1(next)).toString('hex').toUpperCase()}`]);
  } catch (error) {
    // A plugin that judges passwords has to see them.
    if (!/strict.password.validation/.test(String(factsOf(error).message))) throw error;
    // An expired account may run nothing but SET, so the answer is whether this fails. Otherwise it clears the mode,
    // which may be one that does not honour the driver's backslashes.
    await connection
      .query("SET SESSION sql_mode = IF(@@general_log OR (@@slow_query_log AND @@long_query_time = 0), 'logged', '')")
      .catch((answer: unknown) => {
        throw factsOf(answer).code === 'ER_WRONG_VALUE_FOR_VAR' ? new ChangeWithheld('wouldBeLogged') : answer;
      });
    await connection.query('SET PASSWORD = PASSWORD(?)', [next]);
  }
}

/** A server can be set not to honour backslashes, and an expired account on MySQL may neither read nor change that. */
async function quoterFor(connection: Connection): Promise<(text: string) => string> {
  const honoursBackslashes = await connection.query("SELECT '\\''").then(
    () => true,
    (error: unknown) => factsOf(error).code !== 'ER_PARSE_ERROR',
  );
  return (text) => `'${text.replace(honoursBackslashes ? /['\\]/g : /'/g, '$&$&')}'`;
}

/** MySQL takes the passwords out of this statement before it logs it. */
async function changeOnMySql(connection: Connection, next: string, present: string): Promise<void> {
  const quoted = await quoterFor(connection);
  const statement = `ALTER USER USER() IDENTIFIED BY ${quoted(next)}`;
  try {
    await connection.query(`${statement} REPLACE ${quoted(present)}`);
  } catch (error) {
    // Before 8.0.13 there is no REPLACE, and no policy that asks for it.
    if (factsOf(error).code !== 'ER_PARSE_ERROR') throw error;
    await connection.query(statement);
  }
}

export const mysql: Driver = {
  async signIn(stream, { host, user, password, checkTls }) {
    const { createConnection } = (await import('mysql2')).default;
    // No database is chosen: the account may have no right to the application's own. A server may ask for local files.
    const opening = createConnection({
      stream,
      host,
      user,
      password,
      ssl: checkTls && { rejectUnauthorized: false },
      // Without TLS this is loopback, where nobody can put in a key of their own.
      allowPublicKeyRetrieval: true,
      flags: ['-LOCAL_FILES', 'CAN_HANDLE_EXPIRED_PASSWORDS'],
      connectTimeout: 0,
    });
    const handshake = opening as unknown as Handshake;
    if (checkTls) checkBeforeSignIn(handshake, checkTls);
    await once(
      opening.on('error', () => undefined),
      'connect',
    );
    const connection = opening.promise();
    return {
      async changeOwnPassword(next) {
        // Sessions may be read-only by default, from version 5.6.5 on.
        await connection.query('/*!50605 SET SESSION TRANSACTION READ WRITE */').catch((error: unknown) => {
          if (factsOf(error).code !== 'ER_MUST_CHANGE_PASSWORD') throw error;
        });
        return handshake._isMariaDB ? changeOnMariaDb(connection, next) : changeOnMySql(connection, next, password);
      },
      close: () => connection.end(),
    };
  },
  isWrongPassword: (error) => factsOf(error).code === 'ER_ACCESS_DENIED_ERROR',
  lacksTls: (error) => factsOf(error).code === 'HANDSHAKE_NO_SSL_SUPPORT',
  isAnswer: (error) => Boolean(factsOf(error).sqlState),
};
