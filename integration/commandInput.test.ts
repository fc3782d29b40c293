import { startSlowRelay } from '@testing/ports';
import { eventually } from '@testing/server';
import { PASSWORD, paste, refused, type ShellName, type Shells, startShells, testCases, UP } from '@testing/shells';

jest.setTimeout(120_000);

const ALL: ShellName[] = ['bash', 'oldbash', 'zsh', 'fish', 'dash', 'tmux'];
const DENIED = 'denied: rmdir kept';
const TEXT = 'first\nnever rmdir this host\n\nlast';
const TYPED = `${TEXT.replaceAll('\n', '\r')}\r`;

let shells: Shells;

beforeAll(async () => void (shells = await startShells()), 120_000);
afterAll(() => shells?.stop());

testCases(
  () => shells,
  [
    {
      name: 'text for cat is whole and not logged, and the shell after it is judged',
      shells: ALL,
      ssh: true,
      steps: ['cat > notes\r', TYPED, refused('\x04rmdir kept\r')],
      log: ['cat > notes', DENIED],
      notes: TEXT,
    },
    {
      name: 'so is text for tee, with Tabs, behind a password',
      shells: ['bash'],
      steps: [['sudo -k tee notes >/dev/null\r', 'password for'], `${PASSWORD}\r`, `a\tb\r${TYPED}\x04`],
      log: ['sudo -k tee notes >/dev/null'],
      notes: `a\tb\n${TEXT}`,
    },
    ...[
      'tee notes',
      "sh -c 'cat > notes'",
      'cd . && tr x y | cat >> notes; true',
      'while read -r line; do echo "$line"; done > notes',
    ].map((command) => ({
      name: `and for ${command}, with no last line break`,
      shells: ['bash' as const],
      steps: [`${command}\r${TYPED}${command.startsWith('while') ? 'rmdir\r' : 'rmdir\x04'}\x04`],
      log: [command],
      notes: `${TEXT}\nrmdir`,
    })),
    {
      name: 'a shell behind a pipe shows no prompt, and is judged',
      shells: ['bash'],
      steps: [refused('cat | sh\recho one\rrmdir kept\r')],
      log: ['cat | sh', 'echo one', DENIED],
    },
    {
      name: 'Ctrl D does not run a denied line',
      shells: ['dash'],
      steps: [refused('rmdir kept\x04\x04')],
      log: [DENIED],
    },
    {
      name: 'text for a cat that has failed is judged',
      shells: ['bash', 'dash'],
      steps: [refused('cat > /missing/notes\rrmdir kept\r')],
      log: ['cat > /missing/notes', DENIED],
    },
    {
      name: 'read takes one line',
      shells: ['bash', 'zsh', 'fish', 'dash'],
      steps: [refused('read x; echo $x > notes\rnever rmdir\rrmdir kept\r')],
      log: ['read x; echo $x > notes', DENIED],
      notes: 'never rmdir',
    },
    {
      name: 'a here-document is text, but for its substitutions and unless a shell reads it',
      shells: ['bash', 'oldbash', 'zsh', 'dash', 'tmux'],
      steps: [
        refused(`cat > notes <<EOF\r${TYPED}EOF\rrmdir kept\r`),
        refused('cat <<EOF\r$(rmdir kept)\rEOF\r'),
        refused('sh <<EOF\rrmdir kept\rEOF\r'),
      ],
      log: ['cat > notes <<EOF', DENIED, 'cat <<EOF', 'denied: $(rmdir kept)', 'sh <<EOF', DENIED],
      notes: TEXT,
    },
    {
      name: 'a here-document in a bracketed paste',
      shells: ['bash', 'zsh'],
      steps: [`${paste("cat > notes <<'EOF'", ...TEXT.split('\n'), 'EOF')}\r`],
      log: [`cat > notes <<'EOF'\n${TEXT}\nEOF`],
      notes: TEXT,
    },
    {
      name: 'a shell or an interpreter that is started from another is judged',
      shells: ['bash', 'tmux'],
      steps: [
        ['sh\r', '$'],
        refused('rmdir kept\r'),
        'echo inner\rexit\r',
        ['python3 -q\r', '>>>'],
        ['print(6 * 7)\r', '42'],
        refused('import os; os.system("rmdir kept")\r'),
        ['exit()\r', /[$❯]/],
      ],
      log: [
        ...['sh', DENIED, 'echo inner', 'exit', 'python3 -q', 'print(6 * 7)'],
        ...['denied: import os; os.system("rmdir kept")', 'exit()'],
      ],
    },
    {
      name: 'sudo -i and su',
      shells: ['bash'],
      steps: [
        ['sudo -k -i\r', 'password for'],
        [`${PASSWORD}\r`, '# '],
        refused('rmdir kept\r'),
        'exit\r',
        ['su other\r', 'Password'],
        ['other-secret-2\r', 'other@'],
        refused('rmdir kept\r'),
      ],
      log: ['sudo -k -i', DENIED, 'exit', 'su other', DENIED],
    },
    {
      name: 'a password that is typed ahead is not logged',
      shells: ALL,
      ssh: true,
      steps: [[`sleep 1; sudo -k id -un\r${PASSWORD}\r`, 'root']],
      log: ['sleep 1; sudo -k id -un'],
    },
    {
      name: 'nor is one at a prompt in any language, whatever it holds',
      shells: ['bash', 'dash'],
      steps: [
        [`sh -c 'stty -echo; printf "Pa%s" "роль: "; read x; stty echo; echo "$x" > notes'\r`, 'Paроль'],
        'rmdir my secret\r',
      ],
      log: [`sh -c 'stty -echo; printf "Pa%s" "роль: "; read x; stty echo; echo "$x" > notes'`],
      notes: 'rmdir my secret',
    },
    {
      name: 'vim and less keep their keys, and the shell after them is judged',
      shells: ['bash', 'tmux'],
      steps: [
        ['vim -u NONE -N -n notes\r', /~\s*~/],
        `i${TYPED}`,
        ['\x1b:wq\rless notes\r', '(END)'],
        '/rmdir\r',
        refused('qrmdir kept\r'),
      ],
      log: ['vim -u NONE -N -n notes', 'less notes', DENIED],
      notes: TEXT,
    },
  ],
);

/** It runs until the test lets it end, and reads nothing. */
const BUSY = 'sh -c "echo bu\\sy; until test -e over; do sleep 0.05; done; touch finished"';

test.concurrent.each(['bash', 'zsh', 'fish', 'tmux'] as const)(
  'in %s, a line that is typed ahead is logged when it runs, and a denied one waits without harm to the command',
  async (name) => {
    const shell = await shells.open(name);
    await shell.type([`${BUSY}\r`, 'busy'], ['echo ahead', 'ahead'], '\r', ['rmdir kept\r', 'waits for the prompt']);
    shell.inFolder('touch over');
    await shell.shows('Not run');
    expect(await shell.finish()).toEqual([BUSY, 'echo ahead', DENIED]);
    expect(shell.inFolder('ls finished')).toBe('finished');
  },
);

test.concurrent.each(['bash', 'zsh'] as const)('in %s, Up that is pressed ahead waits for the prompt', async (name) => {
  const shell = await shells.open(name);
  await shell.type([`${BUSY}\r`, 'busy'], [UP + UP, '^[[A^[[A'], ['\r', 'waits for the prompt']);
  shell.inFolder('touch over');
  await shell.shows('Not run');
  expect(await shell.finish()).toEqual([BUSY, DENIED]);
});

test.concurrent.each(['bash', 'zsh', 'tmux'] as const)('in %s, a line that is edited ahead is judged', async (name) => {
  const shell = await shells.open(name);
  await shell.type([`${BUSY}\r`, 'busy'], ['dir kept\x01rm', '^Arm']);
  const from = shell.text().length;
  shell.inFolder('touch over');
  await shell.shows('kept', from);
  await shell.type(refused('\r'));
  expect(await shell.finish()).toEqual([BUSY, DENIED]);
});

test.concurrent.each(['bash', 'tmux'] as const)('in %s, so is one whose Enter is pressed ahead too', async (name) => {
  const shell = await shells.open(name);
  await shell.type([`${BUSY}\r`, 'busy'], ['dir kept/far/below\x01rm', '^Arm'], ['\r', 'waits for the prompt']);
  shell.inFolder('touch over');
  await shell.shows('Not run');
  expect(await shell.finish()).toEqual([BUSY, `${DENIED}/far/below`]);
});

test.concurrent('a line that waits can be taken back, and an echoed password is in no command’s output', async () => {
  const shell = await shells.open('bash');
  const command = `${BUSY}; sudo -k id -un`;
  await shell.type([`${command}\r`, 'busy'], ['rmdir kept\r', 'waits for the prompt']);
  await shell.type('\x15', [PASSWORD, PASSWORD], ['\r', '\n']);
  shell.inFolder('touch over');
  await shell.shows('root');
  expect(await shell.finish()).toEqual([command, 'denied: (hidden input)']);
  expect(JSON.stringify(await shell.commands())).not.toContain('secret');
});

test.concurrent('dash does not show a line again, so one that is typed ahead is told by its prompt', async () => {
  const shell = await shells.open('dash');
  await shell.type([`${BUSY}\r`, 'busy'], ['echo $((6*7))', '7))'], ['\r', '\n']);
  shell.inFolder('touch over');
  await shell.shows(/42\s+\$ /);
  expect(await shell.finish()).toEqual([BUSY, 'echo $((6*7))']);
});

test.concurrent('a nested ssh is judged, and its password is not logged', async () => {
  const shell = await shells.open('bash');
  const ssh = `ssh -o StrictHostKeyChecking=no -p ${shells.host.port} zsh@127.0.0.1`;
  await shell.type([`${ssh}\r`, 'password:'], [`${PASSWORD}\r`, '➜'], refused(`${UP}\r`), 'echo inner\r');
  expect(await shell.finish()).toEqual([ssh, DENIED, 'echo inner']);
});

test.concurrent.each([...ALL.map((name) => [name, 'browser'] as const), ['bash', 'ssh'] as const])(
  'Ctrl C stops a plain paste at once (%s, %s)',
  async (name, through) => {
    const shell = await shells.open(name, through);
    const lines = Array.from({ length: 500 }, (_, index) => `echo ${index + 1} >> notes\r`);
    // The paste stands still here for as long as the test takes to press the key.
    lines[5] = 'echo 6 >> notes; sleep 600\r';
    await shell.type(lines.join(''));
    await eventually(() => expect(shell.inFolder('cat notes')).toContain('6'));
    await shell.type('\x03');
    expect(await shell.finish()).toHaveLength(6);
    expect(shell.inFolder('tail -n 1 notes')).toBe('6');
  },
);

test.concurrent('1,500 lines reach cat unchanged', async () => {
  const shell = await shells.open('bash');
  const lines = Array.from({ length: 1500 }, (_, index) => `line\t${index} 行, never rmdir it`);
  await shell.type(`cat > notes\r${lines.join('\r')}\r\x04`);
  expect(await shell.finish()).toEqual(['cat > notes']);
  expect(shell.inFolder('cat notes')).toBe(lines.join('\n'));
});

test.concurrent.each(['bash', 'zsh', 'tmux'] as const)('a line that %s shows late is judged', async (name) => {
  const relay = await startSlowRelay(shells.host.port);
  const shell = await shells.open(name, 'browser', relay.port);
  await shell.type(['echo $((6*7))\r', '42'], [UP, '6*7']);
  relay.delay = 1500;
  await shell.type(refused(`${UP}\r`));
  relay.delay = 0;
  expect(await shell.finish()).toEqual(['echo $((6*7))', DENIED]);
  relay.stop();
});
