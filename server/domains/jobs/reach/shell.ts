import type { Client } from 'ssh2';
import type { Context } from '../../../engine/context';
import type { Stored } from '../../../engine/tables';
import { connectToAsset } from './connect';
import { HostFailure, within } from './failure';
import { type Login, passwordsOf } from './logins';

const SCRIPT_SECONDS = 60;
const PARTING_SECONDS = 3;
const LARGEST_ANSWER = 4 * 1024 * 1024;

/** One word for a POSIX shell, whatever the text holds. */
export const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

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

export type OnOutput = (text: string, stream: 'stdout' | 'stderr') => void;

interface Answer extends Record<'stdout' | 'stderr', string> {
  code: number;
}

/** How scripts are run as root: the command, and what it reads ahead of the script. */
type Elevation = [command: string, preamble: string];

/** Runs things on one host. Scripts go by standard input, so no secret shows in the host's list of processes. */
export class Shell {
  private elevation?: Elevation;

  constructor(
    private readonly client: Client,
    private readonly context: Context,
    private readonly asset: Stored<'assets'>,
    private readonly login: Login,
    private readonly signal: AbortSignal,
  ) {}

  /** Somebody's own command, exactly as it was typed. Resolves with its exit status. */
  async command(command: string, seconds: number, onOutput: OnOutput): Promise<number> {
    try {
      return await this.limited(this.exec(command, '', onOutput), seconds);
    } catch (error) {
      const ending = this.exec('exec sh', asOneGroup(END_SIBLINGS), () => undefined);
      await within(ending, new AbortController().signal, PARTING_SECONDS, () => new Error()).catch(() => undefined);
      throw error;
    }
  }

  /** Resolves with what the script printed, or rejects with what it complained of. */
  async script(script: string, [command, preamble]: Elevation = ['sh', '']): Promise<string> {
    const { code, stdout, stderr } = await this.answerTo(command, preamble + asOneGroup(script));
    if (code === 0) return stdout;
    const { t } = this.context;
    throw new HostFailure(t, 'command', { cause: (stderr || stdout).trim().slice(-500) || t('host.status', { code }) });
  }

  async scriptAsRoot(script: string): Promise<string> {
    this.elevation ??= await this.findElevation();
    return this.script(script, this.elevation);
  }

  private async findElevation(): Promise<Elevation> {
    const passwords = passwordsOf(this.login).map((password) => password.reveal());
    // Only a sudo that is known to ask gets a password: one that does not would pass it on as a line of the script.
    const ways: Elevation[] = [
      ['sh', ''],
      ['sudo -k -n sh', ''],
    ];
    for (const way of ways) if (/^uid=0\(/m.test((await this.answerTo(way[0], 'id\n')).stdout)) return way;
    for (const password of passwords.filter((each) => !/[\r\n]/.test(each))) {
      if ((await this.answerTo(`sudo -k -S -p '' sh -c :`, `${password}\n`)).code === 0)
        return [`sudo -k -S -p '' sh`, `${password}\n`];
    }
    throw new HostFailure(this.context.t, 'noRoot', { username: this.login.username });
  }

  private async answerTo(command: string, input: string): Promise<Answer> {
    const output = { stdout: '', stderr: '' };
    const collect: OnOutput = (text, stream) => {
      if (output[stream].length < LARGEST_ANSWER) output[stream] += text;
    };
    const code = await this.limited(this.exec(command, input, collect), SCRIPT_SECONDS);
    return { code, ...output };
  }

  private limited(running: Promise<number>, seconds: number): Promise<number> {
    return within(running, this.signal, seconds, () => new HostFailure(this.context.t, 'slow', { seconds }));
  }

  private exec(command: string, input: string, onOutput: OnOutput): Promise<number> {
    const { context, asset } = this;
    const charset = context.lookup('platforms', asset.platform)?.charset ?? 'utf8';
    const lost = (): HostFailure => new HostFailure(context.t, 'lost', { address: asset.ip });
    return new Promise((resolve, reject) => {
      try {
        this.client.exec(command, (error, channel) => {
          if (error) return reject(new HostFailure(context.t, 'noCommands', { cause: error.message }));
          for (const [name, stream] of [['stdout', channel] as const, ['stderr', channel.stderr] as const]) {
            const decoder = new TextDecoder(charset);
            stream.on('data', (chunk: Buffer) => onOutput(decoder.decode(chunk, { stream: true }), name));
          }
          channel.on('error', () => reject(lost()));
          channel.once('close', (code?: number | null, signal?: string) => {
            if (typeof code === 'number') resolve(code);
            else reject(signal ? new HostFailure(context.t, 'killed', { signal }) : lost());
          });
          channel.end(input);
        });
      } catch {
        reject(lost());
      }
    });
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
