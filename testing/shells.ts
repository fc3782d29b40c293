import { setTimeout as sleep } from 'node:timers/promises';
import { withoutEscapes } from '@contract/sessions/terminalText';
import { eventually } from './server';
import { startSshEstate } from './sshEstate';
import { openSocket } from './terminal';

export const UP = '\x1b[A';
export const LEFT = '\x1b[D';
export const RIGHT = '\x1b[C';
export const PASSWORD = 'host-secret-1';
export const paste = (...lines: string[]) => `\x1b[200~${lines.join('\r')}\x1b[201~`;

/** Each session starts in a new folder, which holds one that the denied `rmdir kept` would remove. */
const ENTER_FOLDER = 'cd $(mktemp -d /tmp/XXXXXX); mkdir kept; touch unique-name; echo "in $PWD."';
const BASH = `${ENTER_FOLDER}; unset HISTFILE; history -c; history -s "rmdir kept"`;

/** Each is an account of that name. The denied command is the last one in its history. */
const SHELLS = {
  bash: { program: 'bash', prompt: '$ ', files: { '.bash_profile': BASH } },
  /** As before version 5.1, with no bracketed paste. */
  oldbash: {
    program: 'bash',
    prompt: '$ ',
    files: { '.bash_profile': BASH, '.inputrc': 'set enable-bracketed-paste off' },
  },
  dash: { program: 'dash', prompt: '$ ', files: { '.profile': ENTER_FOLDER } },
  zsh: {
    program: 'zsh',
    prompt: '➜',
    files: { '.zshrc': `${ENTER_FOLDER}; PROMPT='➜  %~ '; RPROMPT='%*'; bindkey -e; print -s 'rmdir kept'` },
  },
  fish: {
    program: 'fish',
    prompt: '> ',
    files: {
      // With this folder there, fish does not set out to read every manual page.
      '.local/share/fish/generated_completions/none': '',
      '.config/fish/config.fish': `${ENTER_FOLDER}
        printf '%s\\n' '- cmd: rmdir kept' '  when: 1' > ~/.local/share/fish/s"$fish_pid"_history
        set fish_history s$fish_pid
        # Otherwise one session's vi mode is that of all the account's sessions.
        set -g fish_key_bindings fish_default_key_bindings`,
    },
  },
  tmux: {
    program: 'bash',
    prompt: '❯',
    files: {
      '.bash_profile': `[ "$TMUX" ] || exec tmux -u -L $$ new \\; set destroy-unattached on\n${BASH}; PS1='❯ '`,
      '.slow_start': `{ ${BASH}; } > /dev/null; PS1='❯ '; sleep 1`,
    },
  },
};

export type ShellName = keyof typeof SHELLS;

/** Keys, and what the terminal has to show before the next ones. */
export type Step = string | [keys: string, shown: string | RegExp];

export const refused = (keys: string): Step => [keys, 'Not run'];

/** A real host with an account for each shell, behind a filter that denies `rmdir`. */
export async function startShells() {
  const estate = await startSshEstate();
  const { host, admin } = estate;
  const systemUsers = {};
  host.run('rm /etc/bash.bashrc');
  for (const [name, { program, files }] of Object.entries(SHELLS)) {
    host.addUser(name, PASSWORD, 'sudo');
    host.run('usermod -s "/usr/bin/$2" "$1"', name, program);
    for (const [file, text] of Object.entries(files))
      host.run('mkdir -p "$(dirname "$1")"; printf "%s\\n" "$2" > "$1"', `/home/${name}/${file}`, text);
    host.run('chown -R "$1" "/home/$1"', name);
    systemUsers[name] = await estate.addSystemUser(name);
  }

  async function open(name: ShellName, through: 'browser' | 'ssh' = 'browser', port = host.port) {
    const on = { ...host, asset: { ...host.asset, protocols: [`ssh/${port}`] } };
    const asset = await estate.addHost({}, { account: name, systemUser: systemUsers[name], on });
    const client = through === 'ssh' ? asset.beginSsh(undefined, '-tt') : undefined;
    const socket = client ? undefined : await openSocket(admin, `assets/${asset.id}/shell/`, {});
    const text = () => (client ? withoutEscapes(client.output.stdout) : socket.text());
    const shows = (wanted: string | RegExp, from = 0) => eventually(() => expect(text().slice(from)).toMatch(wanted));
    await shows(SHELLS[name].prompt);
    const folder: string = await eventually(() => /in (\/tmp\/\w+)\./.exec(text())[1]);
    const inFolder = (script: string) => host.run(`cd "$1"; ${script}`, folder);
    const inputs = async () =>
      (await asset.commands()).map(({ input, outcome }) => (outcome === 'denied' ? `denied: ${input}` : input));

    async function type(...steps: Step[]) {
      for (const step of steps) {
        const [keys, wanted] = typeof step === 'string' ? [step] : step;
        const from = text().length;
        if (client) client.type(keys);
        else socket.send({ type: 'input', data: keys });
        if (wanted) await shows(wanted, from);
      }
    }

    /** As a person does: each key by itself, without looking at the screen. */
    async function press(keys: string) {
      for (const key of keys.match(/\x1b\[\w|[^]/gu)) {
        await type(key);
        await sleep(15);
      }
    }

    /** Runs a last command, so that all before it are through, and gives the log without that one. */
    async function finish() {
      await type(['printf "%s-%s\\n" the end\r', 'the-end']);
      const logged = await eventually(async () => {
        const all = await inputs();
        expect(all.at(-1)).toContain('the end');
        return all;
      });
      if (client) client.child.kill();
      else socket.close();
      await eventually(async () => expect(await asset.sessions()).toMatchObject([{ is_finished: true }]));
      expect(inFolder('ls -d kept')).toBe('kept');
      expect(logged.at(-1)).toBe('printf "%s-%s\\n" the end');
      return logged.slice(0, -1);
    }

    return { type, press, text, shows, inFolder, inputs, finish, commands: asset.commands };
  }

  return { ...estate, open };
}

export type Shells = Awaited<ReturnType<typeof startShells>>;

export interface Case {
  name: string;
  shells: ShellName[];
  steps: Step[];
  log: string[];
  /** What the file `notes` holds afterwards. */
  notes?: string;
  /** Also through `ssh`. */
  ssh?: boolean;
}

/** One test for each case, shell and way in. No password may be anywhere in a command's record. */
export function testCases(shellsOf: () => Shells, cases: Case[]) {
  const rows = cases.flatMap((each) =>
    each.shells.flatMap((shell) =>
      (each.ssh ? ['browser', 'ssh'] : ['browser']).map((through) => [each.name, shell, through, each] as const),
    ),
  );
  test.concurrent.each(rows)('%s (%s, %s)', async (_, name, through, { steps, log, notes }) => {
    const shell = await shellsOf().open(name, through as 'browser' | 'ssh');
    await shell.type(...steps);
    expect(await shell.finish()).toEqual(log);
    if (notes !== undefined) expect(shell.inFolder('cat notes')).toBe(notes);
    expect(JSON.stringify(await shell.commands())).not.toMatch(/secret/);
  });
}
