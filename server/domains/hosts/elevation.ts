import type { Translate } from '../../engine/requests/texts';
import { PASSWORD_EXPIRED } from './expiry';
import { HostFailure } from './failure';
import { type Login, passwordsOf } from './logins';

/** What a script is given to. */
export interface Runner {
  command: string;
  /** What it reads ahead of the script. */
  preamble?: string;
  needsTerminal?: boolean;
}

export interface Answer extends Record<'stdout' | 'stderr', string> {
  code: number;
}

export const PLAIN_SHELL: Runner = { command: 'sh' };

/** In English, so that its complaints can be told apart. */
const SUDO = 'env LC_ALL=C sudo -k';

const isRoot = ({ stdout }: Answer): boolean => /^uid=0\(/m.test(stdout);

const complaintIn = ({ stdout, stderr }: Answer): string => (stderr || stdout).trim().slice(-500);

/** Finds out how the account runs a script as root. */
export async function findElevation(
  login: Login,
  ask: (runner: Runner, input: string) => Promise<Answer>,
  t: Translate,
): Promise<Runner> {
  const { username } = login;
  if (isRoot(await ask(PLAIN_SHELL, 'id\n'))) return PLAIN_SHELL;
  // Only a sudo that is known to ask gets a password: one that does not would pass it on as a line of the script.
  const unasked: Runner = { command: `${SUDO} -n sh` };
  let answer = await ask(unasked, 'id\n');
  const needsTerminal = answer.stderr.includes('must have a tty');
  if (needsTerminal) answer = await ask({ ...unasked, needsTerminal }, 'id\n');
  if (isRoot(answer)) return { ...unasked, needsTerminal };
  for (const password of passwordsOf(login).map((each) => each.reveal())) {
    if (/[\r\n]/.test(password) || PASSWORD_EXPIRED.test(complaintIn(answer))) continue;
    const asking = { command: `${SUDO} -S -p '' sh`, preamble: `${password}\n`, needsTerminal };
    answer = await ask({ ...asking, command: `${asking.command} -c :` }, '');
    if (answer.code === 0) return asking;
  }
  const cause = complaintIn(answer);
  throw new HostFailure(t, PASSWORD_EXPIRED.test(cause) ? 'expired' : 'noRoot', { username, cause });
}
