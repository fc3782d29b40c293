import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Connection } from 'ssh2';
import { disconnectSaying, rejectChannelSaying, sendRemark } from '../../../adapters/sshWords';
import { Refusal } from '../../../engine/requests/errors';
import { isDiskFull } from '../../../storage/disk';
import { HostFailure } from '../../hosts/failure';
import { explain } from '../../terminal/admission';
import { Ending } from '../../terminal/ending';
import type { Visit } from '../visit';
import { printable } from '../words';
import { Forwards } from './forwards';
import { receiveRequests, type Work } from './sessionChannel';
import { Stays } from './stays';
import type { UserChannel } from './userChannel';
import { serveWork } from './work';

/** Open at once on one connection: shells, commands and transfers, and forwards. */
export const MOST_CHANNELS = { sessions: 64, forwards: 512 };

/** How long the channels have to say why they end, before the connection does. */
const PARTING_TIME = 1000;

/** As `ssh` itself exits when a connection fails or breaks. */
const BROKEN = 255;

class Channels {
  private readonly stays: Stays;
  private readonly forwards: Forwards;
  private readonly users = new Set<UserChannel>();
  private readonly open = { sessions: 0, forwards: 0 };
  /** Refusals of requests whose answer has no room for words. They wait for a channel. */
  private readonly unsaid = new Set<string>();
  private turn: Promise<void> = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly visit: Visit,
  ) {
    this.stays = new Stays(visit, ({ message }) => {
      setTimeout(() => disconnectSaying(connection, printable(message)), PARTING_TIME).unref();
    });
    this.forwards = new Forwards(visit, this.stays);
  }

  listen(): void {
    const { connection, visit } = this;
    const { t, services } = visit.context;
    connection.on('request', (_, reject) => {
      this.tell(t('channel.no.remote'));
      sendRemark(connection, t('channel.no.remote'));
      reject?.();
    });
    connection.on('openssh.streamlocal', (_, reject) =>
      rejectChannelSaying(connection, reject, t('forward.onlyLoopback')),
    );
    connection.on('session', (accept, reject) => {
      if (!this.takePlace('sessions', reject)) return;
      const closing = new AbortController();
      const close = (): void => closing.abort();
      visit.closed.addEventListener('abort', close, { signal: closing.signal });
      closing.signal.addEventListener('abort', () => (this.open.sessions -= 1));
      receiveRequests(accept().once('close', close), closing.signal, {
        onWork: (user, work) => services.background.run(() => this.serve(user, work)),
        onRefused: (what) => this.unsaid.add(t(`channel.no.${what}`)),
      });
    });
    if (!visit.namesHost) return;
    connection.on('tcpip', (accept, reject, { destIP: host, destPort: port }) => {
      if (!this.takePlace('forwards', reject)) return;
      services.background.run(() =>
        this.inTurn()
          .then(() => this.forwards.serve({ host, port }, accept))
          .catch((error: unknown) => rejectChannelSaying(connection, reject, printable(this.wordsFor(error) ?? '')))
          .finally(() => (this.open.forwards -= 1)),
      );
    });
  }

  private takePlace(kind: keyof typeof MOST_CHANNELS, reject: () => void): boolean {
    const max = MOST_CHANNELS[kind];
    const isFull = this.open[kind] >= max;
    if (isFull) rejectChannelSaying(this.connection, reject, this.visit.context.t('channel.tooMany', { max }));
    else this.open[kind] += 1;
    return !isFull;
  }

  /** Hundreds of channels can arrive in one packet, and each has the grant checked. */
  private inTurn(): Promise<void> {
    return (this.turn = this.turn.then(() => nextTurn()));
  }

  private tell(words: string): void {
    const [user] = this.users;
    if (user) user.say(words);
    else this.unsaid.add(words);
  }

  private async serve(user: UserChannel, work: Work): Promise<void> {
    for (const words of this.unsaid) user.say(words);
    this.unsaid.clear();
    this.users.add(user);
    await this.inTurn();
    const exit = await serveWork(this.visit, this.stays, user, work).catch((error: unknown) => {
      const words = this.wordsFor(error);
      if (words) user.say(words);
      return { code: error instanceof Refusal ? 1 : BROKEN };
    });
    this.users.delete(user);
    await user.finish(exit);
  }

  /** None where the user gave up. */
  private wordsFor(error: unknown): string | undefined {
    const { t, services } = this.visit.context;
    if (error instanceof Refusal || error instanceof HostFailure) return explain(error);
    if (error instanceof Ending) return error.reason === 'left' ? undefined : error.message;
    if (error instanceof DOMException && error.name === 'AbortError') return undefined;
    services.background.onFailure(error);
    return t(isDiskFull(error) ? 'ended.disk_full' : 'ended.failed');
  }
}

/** Serves the shells, commands, transfers and forwards of a connection whose user has signed in. */
export function serveChannels(connection: Connection, visit: Visit): void {
  new Channels(connection, visit).listen();
}
