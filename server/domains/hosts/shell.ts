import { randomUUID } from 'node:crypto';
import type { Client, ClientChannel, ExecOptions } from 'ssh2';
import type { Context } from '../../engine/requests/context';
import type { Stored } from '../../engine/models/tables';
import { charsetOf } from './charset';
import { connectToAsset } from './connect';
import { type Answer, findElevation, PLAIN_SHELL, type Runner } from './elevation';
import { HostFailure, within } from './failure';
import type { Login } from './logins';
import { quoted } from './quoting';
import { UserSwitch } from './switchUser';

const SCRIPT_SECONDS = 60;
export const PARTING_SECONDS = 3;
const PROBE_SECONDS = 3;
const LARGEST_ANSWER = 4 * 1024 * 1024;

/** sshd signs such an account in, and then answers every command with this. */
const EXPIRED_AT_SSHD = 'Password change required but no TTY available';

/** A shell reads a group to its end before it runs any of it, so a script that arrives in part does nothing. */
const asOneGroup = (script: string): string =>
  `{\nset -e\nexport LC_ALL=C PATH="$PATH:/usr/sbin:/sbin"\n${script}\n} </dev/null\n`;

/**
 * A command without a terminal outlives its connection. These servers fork once for each connection, so the other
 * children of this script's parent are exactly what the connection started.
 */
const END_SIBLINGS = `case $(cat /proc/$PPID/comm) in sshd*|dropbear)
  for leader in $(pgrep -P $PPID); do [ $leader = $$ ] || kill -s TERM -- -$leader || true; done
esac`;

/** A script for `sh` that ends what the connection has started, or the processes that it started after a switch. */
export function endingScript(leaders: readonly number[] = []): string {
  const kills = leaders.map((leader) => `kill -s TERM -- -${leader} || kill ${leader} || true`);
  return asOneGroup(kills.length > 0 ? kills.join('\n') : END_SIBLINGS);
}

export type OnOutput = (text: string, stream: 'stdout' | 'stderr') => void;

/** Runs things on one host. Scripts go by standard input, so no secret shows in the host's list of processes. */
export class Shell {
  private elevation?: Runner;
  private readonly userSwitch?: UserSwitch;
  /** What was last started after a switch, which leads a session of its own. */
  private switchedProcess?: number;

  constructor(
    private readonly client: Client,
    private readonly context: Context,
    private readonly asset: Stored<'assets'>,
    private readonly login: Login,
    private readonly signal: AbortSignal,
  ) {
    if (login.from) this.userSwitch = new UserSwitch(login, login.from.username, (line) => this.open(line), context.t);
  }

  /** Somebody's own command, exactly as it was typed. Resolves with its exit status. */
  async command(command: string, seconds: number, onOutput: OnOutput): Promise<number> {
    try {
      return await this.limited(this.exec(command, '', onOutput), seconds);
    } catch (error) {
      await within(this.endCommand(), new AbortController().signal, PARTING_SECONDS, () => new Error()).catch(
        () => undefined,
      );
      throw error;
    }
  }

  /** Resolves with what the script printed, or rejects with what it complained of. */
  async script(script: string, runner = PLAIN_SHELL): Promise<string> {
    const { code, stdout, stderr } = await this.answerTo(runner, asOneGroup(script));
    if (code === 0) return stdout;
    const { t } = this.context;
    throw new HostFailure(t, 'command', { cause: (stderr || stdout).trim().slice(-500) || t('host.status', { code }) });
  }

  async scriptAsRoot(script: string): Promise<string> {
    this.elevation ??= await findElevation(this.login, (runner, input) => this.answerTo(runner, input), this.context.t);
    return this.script(script, this.elevation);
  }

  /** For a command that the caller talks to. */
  start(command: string): Promise<ClientChannel> {
    return this.limited(this.openAsAccount(command), SCRIPT_SECONDS);
  }

  /** Rejects where the switch fails or the password has expired. An account that runs no commands is fine. */
  async checkUsable(): Promise<void> {
    const seconds = this.userSwitch ? SCRIPT_SECONDS : PROBE_SECONDS;
    await this.answerTo({ command: 'true' }, '', seconds).catch((error: unknown) => {
      if (this.userSwitch || !(error instanceof HostFailure) || error.kind === 'expired') throw error;
    });
  }

  private async endCommand(): Promise<unknown> {
    const ignore = (): void => undefined;
    const leader = this.switchedProcess;
    if (leader) return this.exec('exec sh', endingScript([leader]), ignore);
    return this.follow((await this.open('exec sh')).end(endingScript()), ignore);
  }

  private async answerTo(runner: Runner, script: string, seconds = SCRIPT_SECONDS): Promise<Answer> {
    const { command, preamble = '', needsTerminal } = runner;
    const output = { stdout: '', stderr: '' };
    const collect: OnOutput = (text, stream) => {
      if (output[stream].length < LARGEST_ANSWER) output[stream] += text;
    };
    const input = preamble + script;
    const running = needsTerminal ? this.execOnTerminal(command, input, collect) : this.exec(command, input, collect);
    const code = await this.limited(running, seconds);
    if (code !== 0 && output.stderr.includes(EXPIRED_AT_SSHD))
      throw new HostFailure(this.context.t, 'expired', { username: this.login.username });
    return { code, ...output };
  }

  private limited<Result>(running: Promise<Result>, seconds: number): Promise<Result> {
    return within(running, this.signal, seconds, () => new HostFailure(this.context.t, 'slow', { seconds }));
  }

  private async exec(command: string, input: string, onOutput: OnOutput): Promise<number> {
    return this.follow((await this.openAsAccount(command)).end(input), onOutput);
  }

  /**
   * A terminal echoes its input, so none is sent until the host says that it has turned that off. All of it is read
   * before the command starts, which then gets it through a pipe, with an end.
   */
  private async execOnTerminal(command: string, input: string, onOutput: OnOutput): Promise<number> {
    const noTerminal = new HostFailure(this.context.t, 'noTerminal', { username: this.login.username });
    // `su` starts a command in a session that has none.
    if (this.userSwitch) throw noTerminal;
    const mark = randomUUID();
    const read = `input=$(dd bs=1 count=${Buffer.byteLength(input)} 2>/dev/null)`;
    const line = `stty raw -echo && printf ${mark} && ${read} && printf '%s\\n' "$input" | ${command}`;
    const channel = await this.open(`exec sh -c ${quoted(line)}`, { pty: true }).catch((error: HostFailure) => {
      throw error.kind === 'noCommands' ? noTerminal : error;
    });
    let greeting = '';
    let isQuiet = false;
    const code = await this.follow(channel, (text, stream) => {
      if (isQuiet) return onOutput(text, stream);
      greeting = (greeting + text).slice(-500);
      isQuiet = greeting.includes(mark);
      if (isQuiet) channel.write(input);
    });
    if (!isQuiet) onOutput(greeting, 'stderr');
    return code;
  }

  private async openAsAccount(command: string): Promise<ClientChannel> {
    if (!this.userSwitch) return this.open(command);
    const { channel, processId } = await this.userSwitch.start(command);
    this.switchedProcess = processId;
    return channel;
  }

  /** As the account that signed in. */
  private open(command: string, options: ExecOptions = {}): Promise<ClientChannel> {
    return new Promise((resolve, reject) => {
      try {
        this.client.exec(command, options, (error, channel) => {
          if (error) reject(new HostFailure(this.context.t, 'noCommands', { cause: error.message }));
          else resolve(channel.on('error', () => this.client.end()));
        });
      } catch {
        reject(this.lost());
      }
    });
  }

  /** Resolves with the exit status. */
  private follow(channel: ClientChannel, onOutput: OnOutput): Promise<number> {
    const { context, asset } = this;
    const charset = charsetOf(asset, context);
    for (const [name, stream] of [['stdout', channel] as const, ['stderr', channel.stderr] as const]) {
      const decoder = new TextDecoder(charset);
      stream.on('data', (chunk: Buffer) => onOutput(decoder.decode(chunk, { stream: true }), name));
      stream.resume();
    }
    return new Promise((resolve, reject) => {
      channel.once('close', (code?: number | null, signal?: string) => {
        if (typeof code === 'number') resolve(code);
        else reject(signal ? new HostFailure(context.t, 'killed', { signal }) : this.lost());
      });
    });
  }

  private lost(): HostFailure {
    return new HostFailure(this.context.t, 'lost', { address: this.asset.ip });
  }
}

/** Signs in, does the work, and closes the connection whatever happens. */
export async function withShell<Result>(
  { context, signal }: { context: Context; signal: AbortSignal },
  asset: Stored<'assets'>,
  login: Login,
  work: (shell: Shell) => Promise<Result>,
): Promise<Result> {
  // Once signed in, the connection outlasts the signal, so that what it started can be ended.
  const link = new AbortController();
  const giveUp = (): void => link.abort(signal.reason);
  signal.throwIfAborted();
  signal.addEventListener('abort', giveUp);
  const client = await connectToAsset(context, asset, login, link.signal).finally(() =>
    signal.removeEventListener('abort', giveUp),
  );
  try {
    signal.throwIfAborted();
    return await work(new Shell(client, context, asset, login, signal));
  } finally {
    client.end();
  }
}
