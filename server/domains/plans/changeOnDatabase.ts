import type { Duplex } from 'node:stream';
import { textOf } from '@contract/json';
import { causeOf } from '../../adapters/dialling';
import type { Stored } from '../../engine/tables';
import type { Secret } from '../../storage/vault';
import { type Job, JobFailure } from '../jobs/queue/queue';
import { dial } from '../jobs/reach/connect';
import { addressOf, CONNECT_SECONDS, type Endpoint, HostFailure, within } from '../jobs/reach/failure';
import { type Login, unconfirmedCredentials } from '../jobs/reach/logins';
import { changeSecret } from './changeSecret';
import { type DatabaseSession, type Driver, DRIVERS } from './databaseDrivers';

/** One database, for the length of one change. */
class Database {
  private readonly endpoint: Endpoint;
  private readonly opened: [Duplex, DatabaseSession?][] = [];
  private offersTls = true;

  constructor(
    private readonly job: Job,
    private readonly app: Stored<'applications'>,
    private readonly driver: Driver,
  ) {
    this.endpoint = { host: textOf(app.attrs.host), port: Number(app.attrs.port), domain: app.domain };
  }

  /** Tries the passwords in order. */
  async signIn({ username, credentials }: Login): Promise<DatabaseSession> {
    const { t } = this.job.context;
    const address = addressOf(this.endpoint);
    for (const credential of credentials) {
      if (!('password' in credential)) continue;
      try {
        const session = await this.open(username, credential.password.reveal());
        credential.worked?.();
        return session;
      } catch (error) {
        if (error instanceof JobFailure) throw error;
        if (!this.driver.isWrongPassword(error))
          throw new HostFailure(t, 'unreachable', { address, cause: causeOf(error) });
      }
    }
    throw new HostFailure(t, 'signIn', { address, username });
  }

  async changePassword(session: DatabaseSession, password: string): Promise<void> {
    const { t } = this.job.context;
    await this.inTime(session.changeOwnPassword(password)).catch((error: unknown) => {
      if (error instanceof JobFailure) throw error;
      if (!this.driver.isAnswer(error)) throw new HostFailure(t, 'lost', { address: addressOf(this.endpoint) });
      // An error may quote the statement.
      throw new HostFailure(t, 'command', {
        cause: causeOf(error)
          .replace(/ near ['"].*/s, '')
          .replaceAll(password, '…'),
      });
    });
  }

  async close(): Promise<void> {
    for (const [stream, session] of this.opened) {
      if (session) await this.inTime(session.close()).catch(() => undefined);
      stream.destroy();
    }
  }

  /** Over TLS, unless the server has none. */
  private async open(user: string, password: string): Promise<DatabaseSession> {
    const entry: [Duplex, DatabaseSession?] = [await dial(this.job.context, this.endpoint, this.job.signal)];
    this.opened.push(entry);
    const ssl = this.offersTls ? ({ rejectUnauthorized: false } as const) : undefined;
    const database = textOf(this.app.attrs.database) || undefined;
    try {
      return (entry[1] = await this.inTime(this.driver.signIn(entry[0], { user, password, database, ssl })));
    } catch (error) {
      entry[0].destroy();
      if (!ssl || !this.driver.lacksTls(error)) throw error;
      this.offersTls = false;
      return this.open(user, password);
    }
  }

  private inTime<Result>(work: Promise<Result>): Promise<Result> {
    const { context, signal } = this.job;
    const tooSlow = (): Error => new HostFailure(context.t, 'silent', { address: addressOf(this.endpoint) });
    return within(work, signal, CONNECT_SECONDS, tooSlow);
  }
}

export async function changeOnDatabase(job: Job, appId: string, systemuser: string, password: Secret): Promise<void> {
  const { context } = job;
  const app = context.records('applications').find(appId);
  const systemUser = context.records('systemUsers').find(systemuser);
  const driver = DRIVERS[app?.type ?? ''];
  if (!app || !systemUser || !driver) throw new JobFailure(context.t('task.targetGone'));
  if (!app.attrs.host) throw new JobFailure(context.t('plan.noHost'));
  const account = (): Stored<'applicationAccounts'> =>
    context.transaction((later) => later.records('applicationAccounts').create({ app: appId, systemuser }));
  const stored = (): Secret | null => account().password ?? systemUser.password;
  const username = account().username || systemUser.username;
  const first = stored();
  const credentials = [...(first ? [{ password: first }] : []), ...unconfirmedCredentials(context, appId, username)];
  if (!username || credentials.length === 0) throw new HostFailure(context.t, 'noSecret');
  const database = new Database(job, app, driver);
  try {
    const session = await database.signIn({ username, credentials });
    await changeSecret(context, {
      account: { app: appId, username },
      next: { password },
      previous: stored(),
      apply: () => database.changePassword(session, password.reveal()),
      signIn: (credential) => database.signIn({ username, credentials: [credential] }),
    });
  } finally {
    await database.close();
  }
}
