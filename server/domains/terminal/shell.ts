import { randomUUID } from 'node:crypto';
import type { Client, ClientCallback, ClientChannel } from 'ssh2';
import type { TerminalSize } from '@contract/sessions/terminal';
import { connectToAsset } from '../hosts/connect';
import { CONNECT_SECONDS, HostFailure, within } from '../hosts/failure';
import { passwordsOf } from '../hosts/logins';
import { quoted } from '../hosts/quoting';
import type { Pass } from './admission';

const LONGEST_LATENCY = 2000;

export interface Shell {
  /** Paused until somebody listens. */
  channel: ClientChannel;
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
    client.once('close', () => reject(new HostFailure(t, 'lost', { address })));
    ask((error, result) =>
      error ? reject(new HostFailure(t, 'unreachable', { address, cause: error.message })) : resolve(result),
    );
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

/** Signs in, directly or by switching from another system user, and starts a shell. The signal closes it. */
export async function openShell(pass: Pass, { columns, rows }: TerminalSize, signal: AbortSignal): Promise<Shell> {
  const { context, asset, login } = pass;
  const client = await connectToAsset(context, asset, login, signal);
  const pty = { term: 'xterm-256color', cols: columns, rows };
  const started = performance.now();
  const channel = await askHost<ClientChannel>(client, pass, signal, (done) => {
    if (!login.from) return void client.shell(pty, done);
    const mark = randomUUID();
    // With `exec`, a failed or finished `su` leaves nobody in the first user's shell.
    client.exec(
      `echo ${mark} "$(id -u)"; LC_ALL=C exec su -l -- ${quoted(login.username)}`,
      { pty },
      (error, opened) =>
        error ? done(error, opened) : answerSu(opened, mark, passwordsOf(login)[0]?.reveal() ?? '', done),
    );
  });
  channel.on('error', () => client.end());
  return { channel, latency: Math.min(performance.now() - started, LONGEST_LATENCY) };
}
