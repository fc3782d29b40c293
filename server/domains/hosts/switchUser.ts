import { randomUUID } from 'node:crypto';
import type { ClientChannel } from 'ssh2';
import type { Translate } from '../../engine/requests/texts';
import { PASSWORD_EXPIRED } from './expiry';
import { HostFailure } from './failure';
import type { Credential, Login } from './logins';
import { quoted } from './quoting';

/** Enough for a long greeting, and for the marks that come after it. */
const KEPT_TEXT = 64 * 1024;

type Password = Extract<Credential, { password: unknown }>;

export interface Switched {
  /** Paused. It carries nothing of `su` or of the account's profile. */
  channel: ClientChannel;
  /** The command's process on the host. */
  processId: number;
}

interface Attempt {
  wasAsked: boolean;
  /** Undefined where the command was not reached. */
  processId?: number;
  said: string;
}

/** The command waits for a line, so that nothing meant for `su` can reach it, and none of its output is missed. */
function commandLine(username: string, command: string, mark: string): string {
  const gate = `echo ${mark} ready $$; echo ${mark} ready >&2; read -r go && exec "$SHELL" -c "$1"`;
  const inner = `exec /bin/sh -c ${quoted(gate)} sh ${quoted(command)}`;
  const outer = `echo ${mark} from $(id -u) >&2; LC_ALL=C exec su -l -c "$2" -- "$1"`;
  return `exec /bin/sh -c ${quoted(outer)} sh ${quoted(username)} ${quoted(inner)}`;
}

/** `su` asks root for no password, so there a prompt comes from the account's own profile, and gets none. */
function converse(channel: ClientChannel, mark: string, password: string | undefined): Promise<Attempt> {
  let stdout = '';
  let stderr = '';
  let wasAsked = false;
  return new Promise((resolve) => {
    const look = (): void => {
      const processId = new RegExp(`${mark} ready (\\d+)\\n`).exec(stdout)?.[1];
      if (!processId || !stderr.includes(`${mark} ready\n`)) return;
      channel.pause().off('data', onStdout);
      channel.stderr.pause().off('data', onStderr);
      channel.write('\n');
      resolve({ wasAsked, processId: Number(processId), said: '' });
    };
    const onStdout = (chunk: Buffer): void => {
      stdout = (stdout + chunk.toString()).slice(-KEPT_TEXT);
      look();
    };
    const onStderr = (chunk: Buffer): void => {
      stderr = (stderr + chunk.toString()).slice(-KEPT_TEXT);
      if (!stderr.includes(`${mark} from`) || !/password[^\n]*: *$/i.test(stderr)) return look();
      const isFirstPrompt = !wasAsked && !stderr.includes(`${mark} from 0\n`);
      wasAsked ||= isFirstPrompt;
      if (isFirstPrompt && password !== undefined) channel.write(`${password}\n`);
      else channel.end();
    };
    channel.on('data', onStdout).stderr.on('data', onStderr);
    channel.once('close', () => {
      const said = `${stderr}\n${stdout}`.replace(new RegExp(`${mark}.*\\n(Password: )?`, 'g'), '');
      resolve({ wasAsked, said: said.trim().slice(-500) });
    });
  });
}

/** Runs commands as an account that is reached with `su`. There is no terminal, so no password can be echoed. */
export class UserSwitch {
  private passwords: Password[];

  constructor(
    private readonly login: Login,
    private readonly from: string,
    private readonly open: (command: string) => Promise<ClientChannel>,
    private readonly t: Translate,
  ) {
    this.passwords = login.credentials.filter(
      (credential): credential is Password => 'password' in credential && !/[\r\n]/.test(credential.password.reveal()),
    );
  }

  /** Tries the passwords in order, and from then on only the one that worked. */
  async start(command: string): Promise<Switched> {
    const { username } = this.login;
    const untried = [...this.passwords];
    for (;;) {
      const credential = untried.shift();
      const mark = randomUUID();
      const channel = await this.open(commandLine(username, command, mark));
      const { wasAsked, processId, said } = await converse(channel, mark, credential?.password.reveal());
      if (processId) {
        if (wasAsked && credential) {
          await credential.worked?.();
          this.passwords = [{ password: credential.password }];
        }
        return { channel, processId };
      }
      if (PASSWORD_EXPIRED.test(said)) {
        // sshd itself says so of the first account, before `su` is started.
        throw new HostFailure(this.t, 'expired', { username: /no TTY/.test(said) ? this.from : username });
      }
      if (wasAsked && !credential) throw new HostFailure(this.t, 'noSwitchPassword', { username, from: this.from });
      if (!wasAsked || untried.length === 0)
        throw new HostFailure(this.t, 'noSwitch', { username, from: this.from, cause: said });
    }
  }
}
