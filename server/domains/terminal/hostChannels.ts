import { randomUUID } from 'node:crypto';
import type { Client, ClientCallback, ClientChannel, ExecOptions, TerminalModes } from 'ssh2';
import type { TerminalSize } from '@contract/sessions/terminal';
import { CONNECT_SECONDS, HostFailure, within } from '../hosts/failure';
import { passwordsOf } from '../hosts/logins';
import { quoted } from '../hosts/quoting';
import { endingScript, PARTING_SECONDS } from '../hosts/shell';
import { UserSwitch } from '../hosts/switchUser';
import type { Pass } from './admission';
import { localeFor, withLocale } from './locale';

const LONGEST_LATENCY = 2000;
const SWITCH_SECONDS = 60;

/** Where the systems that ship OpenSSH keep its SFTP server. */
const SFTP_FOLDERS = '/usr/lib/openssh /usr/libexec/openssh /usr/lib/ssh /usr/libexec/ssh /usr/libexec /usr/lib';
const FIND_SFTP = `for folder in ${SFTP_FOLDERS}; do [ -x $folder/sftp-server ] && exec $folder/sftp-server; done`;
const START_SFTP = `exec /bin/sh -c ${quoted(FIND_SFTP)}`;

export type Access = Pick<Pass, 'context' | 'asset' | 'login'>;

export interface ChannelRequest {
  /** The account's own shell, where there is none. */
  command?: string;
  pty?: TerminalSize & { term: string; modes?: TerminalModes };
  env?: Record<string, string>;
}

/** A signal's name starts with SIG. */
export type Exit = { code: number } | { signal: string };

export interface HostChannel {
  /** Paused until somebody listens. */
  channel: ClientChannel;
  /** Undefined where the host never said. It may resolve before the last output has been read. */
  exit: Promise<Exit | undefined>;
  /** How long opening it took, which is a few round trips to the host. */
  latency: number;
}

/** Waits for a signed-in host to do something, and words its refusal or silence. */
export function askHost<Result>(
  client: Client,
  { context: { t }, asset }: Pick<Pass, 'context' | 'asset'>,
  signal: AbortSignal,
  ask: (done: (error: Error | undefined, result: Result) => void) => void,
): Promise<Result> {
  const address = asset.ip;
  const answer = new Promise<Result>((resolve, reject) => {
    const onLost = (): void => reject(new HostFailure(t, 'lost', { address }));
    client.once('close', onLost);
    try {
      ask((error, result) => {
        client.off('close', onLost);
        if (!error) return resolve(result);
        // Only the host's refusal to open a channel carries a numbered reason.
        const kind = 'reason' in error && typeof error.reason === 'number' ? 'noChannel' : 'unreachable';
        reject(new HostFailure(t, kind, { address, cause: error.message }));
      });
    } catch {
      // The library throws once the connection has gone.
      onLost();
    }
  });
  return within(answer, signal, CONNECT_SECONDS, () => new HostFailure(t, 'silent', { address }));
}

/**
 * Gives `su` the password, before anything is shown or typed. The first shell says whether `su` will ask for one, so
 * that a prompt which the account's own profile prints cannot fetch it.
 */
function answerSu(channel: ClientChannel, mark: string, password: string, done: ClientCallback): void {
  let seen = '';
  const listen = (chunk: Buffer): void => {
    seen += chunk.toString('latin1');
    const [, id, rest = ''] = new RegExp(`${mark} (\\d+)\\r?\\n([^]*)`).exec(seen) ?? [];
    if (id === undefined || (id !== '0' && !/: *$/.test(rest))) return;
    channel.pause().off('data', listen);
    if (id === '0') channel.unshift(Buffer.from(rest, 'latin1'));
    else channel.write(`${password}\r`);
    done(undefined, channel);
  };
  channel.on('data', listen).once('close', () => done(new Error(seen.replace(mark, '').trim()), channel));
}

/** Starts shells and commands over one connection, as the account that signed in or after a switch with `su`. */
export class HostChannels {
  private readonly userSwitch?: UserSwitch;
  private readonly exits = new Map<ClientChannel, Promise<Exit | undefined>>();
  /** The commands without a terminal, each with its process where it was started after a switch. */
  private readonly commands = new Map<ClientChannel, number | undefined>();

  constructor(
    private readonly client: Client,
    private readonly pass: Access,
    private readonly closed: AbortSignal,
  ) {
    const { login, context } = pass;
    const exec = (line: string): Promise<ClientChannel> => this.open((done) => client.exec(line, done));
    if (login.from) this.userSwitch = new UserSwitch(login, login.from.username, exec, context.t);
  }

  start({ command, pty, env: given }: ChannelRequest): Promise<HostChannel> {
    const { client } = this;
    const env = pty ? withLocale(given ?? {}, this.pass, client) : given;
    const window = pty && { term: pty.term, cols: pty.columns, rows: pty.rows, modes: pty.modes };
    if (this.userSwitch && !window) return this.switched(this.userSwitch, command ?? 'exec "$SHELL"');
    return this.timed(async () => {
      if (this.userSwitch) return this.switchOnTerminal(command, { pty: window, env });
      const channel = await this.open((done) =>
        command === undefined
          ? client.shell(window ?? false, { env }, done)
          : client.exec(command, { pty: window, env }, done),
      );
      if (!window && this.exits.has(channel)) this.commands.set(channel, undefined);
      return channel;
    });
  }

  startSftp(): Promise<HostChannel> {
    if (this.userSwitch) return this.switched(this.userSwitch, START_SFTP);
    return this.timed(() => this.open((done) => this.client.subsys('sftp', done)));
  }

  get hasCommands(): boolean {
    return this.commands.size > 0;
  }

  /** A command without a terminal would outlive its connection. */
  async stopCommands(): Promise<void> {
    const leaders = [...this.commands.values()].filter((leader) => leader !== undefined);
    for (const channel of this.exits.keys()) channel.signal('TERM');
    const stop = async (): Promise<unknown> => {
      const { channel, exit } = await this.start({ command: 'exec sh' });
      channel.end(endingScript(leaders)).resume().stderr.resume();
      return exit;
    };
    await within(stop(), this.closed, PARTING_SECONDS, () => new Error()).catch(() => undefined);
  }

  private switched(userSwitch: UserSwitch, command: string): Promise<HostChannel> {
    const tooSlow = (): Error => new HostFailure(this.pass.context.t, 'slow', { seconds: SWITCH_SECONDS });
    return this.timed(async () => {
      const { channel, processId } = await within(userSwitch.start(command), this.closed, SWITCH_SECONDS, tooSlow);
      if (command !== START_SFTP && this.exits.has(channel)) this.commands.set(channel, processId);
      return channel;
    });
  }

  private async switchOnTerminal(command: string | undefined, options: ExecOptions): Promise<ClientChannel> {
    const { client, pass } = this;
    const mark = randomUUID();
    const given = command === undefined ? '' : `--session-command ${quoted(command)} `;
    // `su -l` forgets the locale, unless it is one that can be told to keep it.
    const locale = `LANG=\${LANG:-${localeFor(pass, client)}} LC_ALL=C`;
    const keeping = `$(su --help </dev/null 2>&1 | grep -q whitelist-environment && echo -w LANG,LC_CTYPE)`;
    // With `exec`, a failed or finished `su` leaves nobody in the first user's shell.
    const line = `echo ${mark} "$(id -u)"; ${locale} exec su -l ${keeping} ${given}-- ${quoted(pass.login.username)}`;
    const password = passwordsOf(pass.login)[0]?.reveal() ?? '';
    const channel = await this.open((done) => client.exec(line, options, done));
    return askHost(client, pass, this.closed, (done) => answerSu(channel, mark, password, done));
  }

  private async timed(open: () => Promise<ClientChannel>): Promise<HostChannel> {
    const started = performance.now();
    const channel = await open();
    const exit = this.exits.get(channel) ?? Promise.resolve(undefined);
    return { channel, exit, latency: Math.min(performance.now() - started, LONGEST_LATENCY) };
  }

  /** The exit status can come in the same packet as the host's consent, so it is listened for at once. */
  private open(request: (done: ClientCallback) => void): Promise<ClientChannel> {
    const { client, exits } = this;
    const follow = (channel: ClientChannel): void => {
      const exit = new Promise<Exit | undefined>((resolve) => {
        channel.once('exit', (code: number | null, signal: string) => resolve(code === null ? { signal } : { code }));
        channel.once('close', () => resolve(undefined));
      });
      exits.set(channel, exit);
      channel.on('error', () => client.end());
      channel.once('close', () => {
        exits.delete(channel);
        this.commands.delete(channel);
      });
    };
    return askHost(client, this.pass, this.closed, (done) =>
      request((error, channel) => {
        if (!error) follow(channel);
        done(error, channel);
      }),
    );
  }
}
