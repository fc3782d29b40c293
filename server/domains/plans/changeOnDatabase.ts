import type { Duplex } from 'node:stream';
import type { TLSSocket } from 'node:tls';
import { causeOf } from '../../adapters/dialling';
import { type Certificate, certificateOf } from '../../adapters/tlsPeers';
import type { Stored } from '../../engine/models/tables';
import { JobFailure } from '../../engine/work/jobFailure';
import type { Secret } from '../../storage/vault';
import { type Job } from '../jobs/queue/queue';
import { admitPeer } from '../hosts/certificates';
import { dial } from '../hosts/connect';
import { exclusively } from '../hosts/exclusively';
import { addressOf, CONNECT_SECONDS, type Endpoint, HostFailure, within } from '../hosts/failure';
import { type Login, loginTo } from '../hosts/logins';
import { claimOfApplicationLink } from '../secrets/claims';
import { machineOfApplication } from '../secrets/machines';
import { followApplication } from '../secrets/moves';
import { changeSecret } from './changeSecret';
import { DRIVERS } from './databases';
import { ChangeWithheld, type DatabaseSession, type Driver } from './databases/driver';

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
    this.endpoint = { host: app.attrs.host ?? '', port: app.attrs.port ?? 0, domain: app.domain };
  }

  /** Tries the passwords in order. */
  async signIn({ username, credentials }: Login): Promise<DatabaseSession> {
    const { t } = this.job.context;
    const address = addressOf(this.endpoint);
    for (const credential of credentials) {
      if (!('password' in credential)) continue;
      try {
        const session = await this.open(username, credential.password.reveal());
        await credential.worked?.();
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
      if (error instanceof ChangeWithheld) throw new HostFailure(t, 'withheld', { cause: t(`plan.${error.reason}`) });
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

  /** Over TLS, unless the server has none and may do without. */
  private async open(user: string, password: string): Promise<DatabaseSession> {
    const { endpoint } = this;
    const { host } = endpoint;
    const { stream, endsOnLoopback } = await dial(this.job.context, endpoint, this.job.signal);
    const entry: [Duplex, DatabaseSession?] = [stream];
    this.opened.push(entry);
    const home = this.job.context.within(this.app.org_id);
    const admit = (certificate?: Certificate): void =>
      admitPeer(home, { service: 'database', endpoint, certificate, endsOnLoopback });
    const checkTls = this.offersTls ? (socket: TLSSocket) => admit(certificateOf(socket, host)) : undefined;
    const database = this.app.attrs.database || undefined;
    try {
      if (!checkTls) admit();
      return (entry[1] = await this.inTime(this.driver.signIn(stream, { host, user, password, database, checkTls })));
    } catch (error) {
      stream.destroy();
      if (!checkTls || !this.driver.lacksTls(error)) throw error;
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

async function changePassword(job: Job, app: Stored<'applications'>, systemuser: string, value: Secret): Promise<void> {
  const { context } = job;
  const driver = DRIVERS[app.type];
  const claim = context.transaction((later) => {
    if (!later.records('applications').find(app.id) || !later.records('systemUsers').find(systemuser)) return undefined;
    return claimOfApplicationLink(later.records('applicationAccounts').create({ app: app.id, systemuser }), later, app);
  });
  if (!claim || !driver) throw new JobFailure(context.t('task.targetGone'));
  const login = loginTo(context, claim);
  if (!login.username || login.credentials.length === 0) throw new HostFailure(context.t, 'noSecret');
  const database = new Database(job, app, driver);
  try {
    const session = await database.signIn(login);
    await changeSecret(context, {
      claim,
      next: { kind: 'password', value, passphrase: null, public_key: null },
      apply: () => database.changePassword(session, value.reveal()),
      signIn: (credential) => database.signIn({ ...login, credentials: [credential] }),
    });
  } finally {
    await database.close();
  }
}

export async function changeOnDatabase(job: Job, appId: string, systemuser: string, password: Secret): Promise<void> {
  const { context, signal } = job;
  const app = context.records('applications').find(appId);
  if (!app) throw new JobFailure(context.t('task.targetGone'));
  if (!app.attrs.host) throw new JobFailure(context.t('plan.noHost'));
  try {
    await exclusively(context.services, machineOfApplication(app), signal, () =>
      changePassword(job, app, systemuser, password),
    );
  } finally {
    // An edit of its address meanwhile took along only what was stored by then.
    context.transaction((later) => followApplication(later, app, later.records('applications').find(appId) ?? app));
  }
}
