import {
  LEFT,
  paste,
  refused,
  RIGHT,
  type ShellName,
  type Shells,
  startShells,
  type Step,
  testCases,
  UP,
} from '@testing/shells';

jest.setTimeout(120_000);

const EDITING: ShellName[] = ['bash', 'oldbash', 'zsh', 'fish', 'tmux'];
const PASTING: ShellName[] = ['bash', 'zsh', 'fish', 'tmux'];
const DENIED = 'denied: rmdir kept';
const LONG = `echo ${'0123456789 '.repeat(20)}end`;
const CHINESE = `echo ${'你好，世界'.repeat(12)}`;
const SLOW_WINDOWS = `tmux set default-command 'bash --rcfile ~/.slow_start'; echo rea''dy`;
const NEW_WINDOW = '\x02c';

let shells: Shells;

beforeAll(async () => void (shells = await startShells()), 120_000);
afterAll(() => shells?.stop());

testCases(
  () => shells,
  [
    {
      name: 'typed lines are logged, and a denied one is refused',
      shells: [...EDITING, 'dash'],
      ssh: true,
      steps: [
        refused('rmdir kept\r'),
        'echo onx\x7fe\r',
        '\r',
        ...'echo two\r',
        'dropped\x15echo three\r',
        `${LONG}\r${CHINESE}\r`,
        refused('true; rmdir kept\recho after\r'),
      ],
      log: [DENIED, 'echo one', 'echo two', 'echo three', LONG, CHINESE, 'denied: true; rmdir kept'],
    },
    {
      name: 'a recalled, completed or edited line is read without its prompts',
      shells: EDITING,
      ssh: true,
      steps: [
        refused(`${UP}\r`),
        `echo ac${LEFT}b\r`,
        `${UP}\r`,
        'ls uniq\t\r',
        // On its last row, tmux loses a wide character from the screen.
        `${CHINESE}\r${UP}\r${LONG}\r${UP}\r`,
        'echo rmdir\x17fine\r',
        refused('dir kept\x01rm\r'),
      ],
      log: [DENIED, 'echo abc', 'echo abc', 'ls unique-name', CHINESE, CHINESE, LONG, LONG, 'echo fine', DENIED],
    },
    {
      name: 'a line that is edited after output with no line break, which bash draws askew',
      shells: ['bash', 'oldbash', 'tmux'],
      steps: [
        ['printf %s "$((6*7)) bytes"\r', /42 bytes.*[$❯] /],
        ['dir kept/in/a/folder/far/below', 'below'],
        refused('\x01rm\r'),
      ],
      log: ['printf %s "$((6*7)) bytes"', `${DENIED}/in/a/folder/far/below`],
    },
    {
      name: 'a line that is begun before its prompt and edited after it',
      shells: ['bash', 'tmux'],
      steps: [['sh -c "sleep 2"\rdir kept', /sleep 2[^]*[$❯] [^]*dir kept/], refused('\x01rm\r')],
      log: ['sh -c "sleep 2"', DENIED],
    },
    {
      name: 'Ctrl R',
      shells: ['bash', 'oldbash', 'zsh', 'tmux'],
      steps: ['echo found\r', 'true\r', '\x12fou\r', refused('\x12kep\r')],
      log: ['echo found', 'true', 'echo found', DENIED],
    },
    {
      name: 'a suggestion counts only once it is taken, and Ctrl R only picks a line',
      shells: ['fish'],
      steps: [
        ['echo one two\r', /\n\r?one two/],
        ['echo on', 'e two'],
        [`${LEFT}${RIGHT}\r`, /\n\r?on\r/],
        ['echo one', 'two'],
        [`${RIGHT}\r`, /\n\r?one two/],
        ['\x12two', '►'],
        '\r',
        ['\r', /\n\r?one two/],
      ],
      log: ['echo one two', 'echo on', 'echo one two', 'echo one two'],
    },
    {
      name: 'a bracketed paste is one entry',
      shells: PASTING,
      steps: [
        `${paste('echo a', 'echo b')}\r`,
        refused(`${paste('rmdir kept', 'true')}\r`),
        refused(`${paste('true', 'rmdir kept', '')}\r`),
      ],
      log: ['echo a\necho b', `${DENIED}\ntrue`, 'denied: true\nrmdir kept'],
    },
    {
      name: 'a command of several lines is read whole, wherever the cursor is',
      shells: ['zsh', 'fish'],
      steps: [`${paste('echo a', 'echo b')}\r`, `${UP}\r`, refused(`${paste('true', 'rmdir kept')}${UP}\r`)],
      log: ['echo a\necho b', 'echo a\necho b', 'denied: true\nrmdir kept'],
    },
    ...(
      [
        ['bash', 'set -o vi'],
        ['zsh', 'bindkey -v'],
        ['fish', 'fish_vi_key_bindings'],
      ] as const
    ).map(([shell, command]) => ({
      name: 'vi mode',
      shells: [shell],
      steps: [`${command}\r`, 'echo one\r', '\x1bk\r', refused('xrmdir kept\x1b0x\r')],
      log: [command, 'echo one', 'echo one', DENIED],
    })),
    {
      name: 'a prompt of two lines, with a counter and no usual ending',
      shells: ['bash', 'oldbash', 'tmux'],
      steps: [`PS1='┌ \\w\\n└ \\# ~ '\r`, 'echo one\r', `${UP}\r`, refused('rmdi\tkept\r')],
      log: [`PS1='┌ \\w\\n└ \\# ~ '`, 'echo one', 'echo one', DENIED],
    },
    {
      name: 'marks tell a prompt that looks like a question',
      shells: ['oldbash'],
      steps: [`PS1='\\[\\e]133;A\\a\\]next: \\[\\e]133;B\\a\\]'\r`, refused('rmdir kept\r'), `echo ac${LEFT}b\r`],
      log: [`PS1='\\[\\e]133;A\\a\\]next: \\[\\e]133;B\\a\\]'`, DENIED, 'echo abc'],
    },
    {
      name: 'a status line of two rows, and a new prompt that begins with a slash',
      shells: ['tmux'],
      steps: [[`tmux set status 2; PS1='/ # '; echo $((6*7))\r`, /42[^]*\/ #/], refused('rmdir kept\r')],
      log: [`tmux set status 2; PS1='/ # '; echo $((6*7))`, DENIED],
    },
    {
      name: 'split panes',
      shells: ['tmux'],
      steps: [
        ['echo left\r', /left[^]*left/],
        ['\x02%', /in \/tmp[^]*❯/],
        refused(`${UP}\r`),
        `${LONG}\r${UP}\r`,
        ['echo $((6*7))\r', '42'],
        ['\x02"', /in \/tmp[^]*❯/],
        refused('rmdir kept\r'),
        `echo ac${LEFT}b\r`,
      ],
      log: ['echo left', DENIED, LONG, LONG, 'echo $((6*7))', DENIED, 'echo abc'],
    },
    ...(
      [
        ['a denied line', [refused(`${NEW_WINDOW}rmdir kept\r`)], DENIED],
        ['a recalled line', [refused(`${NEW_WINDOW}${UP}\r`)], DENIED],
        ['a whole line', [[`${NEW_WINDOW}echo $((6*7))0\r`, /420[^]*❯/]], 'echo $((6*7))0'],
        ['half a line', [[`${NEW_WINDOW}echo o`, /❯ [^]*echo o/], 'ne\r'], 'echo one'],
        ['a line that is then edited', [[`${NEW_WINDOW}dir kept`, /❯ [^]*dir kept/], refused('\x01rm\r')], DENIED],
      ] as [string, Step[], string][]
    ).map(([what, steps, logged]) => ({
      name: `${what} is typed into a new window before its prompt`,
      shells: ['tmux' as const],
      steps: [[`${SLOW_WINDOWS}\r`, /ready[^]*❯/] as Step, ...steps],
      log: [SLOW_WINDOWS, logged],
    })),
  ],
);

test.concurrent.each(EDITING)('keys that come one by one are read the same (%s)', async (name) => {
  const shell = await shells.open(name);
  await shell.press(`echo ac${LEFT}b\r${UP}\rcat > notes\rnever rmdir\r\x04ls uniq\t\rdir kept\x01rm\r`);
  await shell.shows('Not run');
  expect(await shell.finish()).toEqual(['echo abc', 'echo abc', 'cat > notes', 'ls unique-name', DENIED]);
  expect(shell.inFolder('cat notes')).toBe('never rmdir');
});
