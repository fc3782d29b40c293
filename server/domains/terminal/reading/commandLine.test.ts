import { CommandLine } from './commandLine';
import { isReport } from './keys';

// What the host draws here is shortened from recordings of bash 5.2, zsh 5.9, fish 3.6 and tmux 3.3.
const ON = '\x1b[?2004h';
const OFF = '\x1b[?2004l';
const SECOND_SCREEN = '\x1b[?1049h\x1b[H';
const STATUS = '\x1b[8;1H[0] 0:bash*\x1b[H';
const UP = '\x1b[A';

async function start(prompt: string) {
  const late: string[] = [];
  const owner = { sendKeys: () => undefined, isGivenUp: () => false, onLateCommand: (text) => late.push(text) };
  const line = new CommandLine({ columns: 40, rows: 8 }, 0, owner);
  const show = async (output: string) => {
    const kept = line.noteOutput(output);
    await line.screen.drawn();
    return kept;
  };
  /** Presses the keys, shows the host's answer, and presses Enter. */
  const enter = async (keys: string, echo = keys) => {
    line.type(keys);
    await show(echo);
    const entry = await line.read();
    line.submit(entry, '\r');
    return entry;
  };
  await show(prompt);
  return { line, late, show, enter };
}

test.each([
  ['a prompt of any look', `${ON}hello: `, 'reboot', 'reboot', 'reboot'],
  ['a right-hand clock', `➜  ~ \x1b[26C20:18:03\x1b[34D${ON}`, UP, 'ls\x1b[s\x1b[32G20:18:04\x1b[u', 'ls'],
  ['a suggestion', `${ON}~> `, 'e\x01\x05c', 'ec\x1b[38;5;240mho; reboot\x1b[m\x1b[10D', 'ec'],
  ['a search', `${ON}$ `, '\x12re', "\r(reverse-i-search)`re': reboot\x1b[6D", 'reboot'],
  ['a list of completions', `${ON}% `, 're\t', 'rea\r\nread  reboot\x1b[A\x1b[6G', 'rea'],
  ['a wrapped line', `${ON}$ `, UP, `echo ${'好'.repeat(20)}`, `echo ${'好'.repeat(20)}`],
  ['a mark of VS Code', 'next: \x1b]633;B\x07', UP, 'reboot', 'reboot'],
  ['tmux', `${SECOND_SCREEN}${STATUS}❯ ${ON}`, 'reboot', 'reboot', 'reboot'],
  ['a pane', `${SECOND_SCREEN}${'top text │\r\n'.repeat(7)}\x1b[1;11H❯ ${ON}`, UP, 'reboot', 'reboot'],
  ['vim’s escape to the shell', `${SECOND_SCREEN}\r\n~\r\n~\x1b[H${ON}`, ':!reboot', '\x1b[8;1H:!reboot', 'reboot'],
])('the command is read with %s', async (_, prompt, keys, echo, text) => {
  const { enter } = await start(prompt);
  expect(await enter(keys, echo)).toMatchObject({ reader: 'shell', text });
});

test.each([
  ['sudo true', 'Mot de passe : ', '', 'password'],
  ['sudo true', '请输入密码：', '******', 'password'],
  ['./ask', 'key> ', '', 'hidden'],
  ['sleep 9; sudo true', '', 'reboot', 'unknown'],
  ['./fetch; sudo true', 'Fetching 45% ', 'reboot', 'unknown'],
  ['cat > notes', '', 'reboot', 'text'],
  ['cat > /missing/notes', `No such file\r\n${ON}$ `, 'reboot', 'shell'],
  ['sh', '# ', 'reboot', 'shell'],
  ['cat | sh', '', 'rebootlate output\r\n', 'shell'],
  ['./edit', `${SECOND_SCREEN}\r\n~\r\n~\x1b[H${ON}`, 'reboot', 'editor'],
])('after %j shows %j and echoes %j, the line is for: %s', async (command, output, echo, reader) => {
  const { enter, show } = await start(`${ON}$ `);
  await enter(command);
  await show(`\r\n${OFF}\r${output}`);
  expect((await enter('reboot', echo)).reader).toBe(reader);
});

test('of the lines that were typed ahead, only those that the shell shows again are commands', async () => {
  const { enter, show, late } = await start(`${ON}$ `);
  await enter('sleep 9; sudo true');
  for (const [before, keys] of [
    [`\r\n${OFF}\r`, 'my-secret'],
    ['\r\n', 'uptime'],
  ]) {
    await show(before);
    await enter(keys);
  }
  await show(`\r\nPassword: \r\n${ON}$ uptime\r\n${OFF}\rup 3 days\r\n${ON}$ `);
  expect(late).toEqual(['uptime']);
});

test.each([
  ['cat > notes', 'its first key is not echoed', (key, index) => (index < 1 ? '' : key), 'text'],
  ['cat > notes', 'half of it is not echoed', (key, index) => (index < 6 ? '' : key), 'text'],
  ['make', 'its first key is not echoed', (key, index) => (index < 1 ? '' : key), 'unknown'],
  ['make', 'output comes amid its echo', (key, index) => (index === 3 ? `\r\ncc main.c ${key}` : key), 'unknown'],
])('a line that is typed after %j is judged whole when %s', async (command, _, echoOf, reader) => {
  const { line, enter, show } = await start(`${ON}$ `);
  await enter(command);
  await show(`\r\n${OFF}\r`);
  const text = 'reboot now, or else this line is longer than a row';
  for (const [index, key] of [...text].entries()) {
    line.type(key);
    await show(echoOf(key, index));
  }
  expect(await line.read()).toMatchObject({ reader, text });
});

test('a completion is waited for, though the keys before its Tab are shown meanwhile', async () => {
  const { line, show } = await start(`${ON}$ `);
  line.type('rebo\t');
  await show('rebo');
  setTimeout(() => show('ot '), 200);
  expect(await line.read()).toMatchObject({ reader: 'shell', text: 'reboot' });
});

test.each([
  ['a step of the cursor', '\b'],
  ['an earlier key', '\b\b\b\b\b\bhalt\x1b[K'],
])('the line after a refused one waits for its prompt, though the host first answers %s', async (_, stale) => {
  const { line, show } = await start(`${ON}$ `);
  line.type(UP);
  await show('reboot');
  line.abandon(await line.read());
  await show(stale);
  setTimeout(() => show(`^C${OFF}\r\n${ON}$ `), 200);
  await line.prepare('uptime\r');
  expect(line.screen.pane().beforeCursor).toBe('$ ');
});

test('a line is not yet the shell’s while its editor has started and the prompt is still to come', async () => {
  const { line, enter, show, late } = await start(`${ON}$ `);
  await enter('make');
  await show(`\r\n${OFF}\r`);
  await enter('uptime');
  await show('\r\n');
  expect((await enter('date', `date${ON}`)).reader).toBe('unknown');
  await show(`\r\n$ uptime\r\n${OFF}\rup 3 days\r\n${ON}$ date\r\n${OFF}\r`);
  expect([late, line.screen.isBeforePrompt]).toEqual([['uptime', 'date'], false]);
});

test.each([
  [UP, `^[[A${ON}`],
  [UP, '^[[A'],
  ['rebo\t', 'rebo\t'],
  ['rebo\t', 'ebo\t'],
])('%j, typed ahead, may become any command', async (keys, echo) => {
  const { line, enter, show } = await start(`${ON}$ `);
  await enter('make');
  await show(`\r\n${OFF}\r`);
  line.type(keys);
  await show(echo);
  line.type('\r');
  expect(await line.read()).toMatchObject({ reader: 'unknown', isOpaque: true });
});

test('a command of several lines that was recalled before the prompt came is read whole', async () => {
  const { enter, show } = await start(`${ON}$ `);
  await enter('true');
  await show(`\r\n${OFF}\r`);
  expect(await enter(UP, `${ON}$ reboot\r\ntrue`)).toMatchObject({ reader: 'shell', text: 'reboot\ntrue' });
});

test('a prompt that sets no mode and has no usual look is learned when it comes again', async () => {
  const { enter, show, late } = await start(`${ON}$ `);
  await enter('./console');
  await show(`\r\n${OFF}\rready. `);
  expect((await enter('first')).reader).toBe('unknown');
  await show('\r\nready. ');
  expect(await enter('second')).toMatchObject({ reader: 'shell', text: 'second' });
  expect(late).toEqual(['first']);
});

test('text that the editor still holds is read with the next Enter', async () => {
  const { enter, show } = await start(`${ON}$ `);
  await enter('!re');
  await show(`\r\n${OFF}\r${ON}$ reboot`);
  expect(await enter('', '')).toMatchObject({ reader: 'shell', text: 'reboot' });
});

test.each(['\r', '\n', '\x0f', '\x1bOM', '\x1b[13u', '\x1b[27;5;13~'])(
  '%j is held as Enter, however it is split',
  async (key) => {
    for (let cut = 0; cut < key.length; cut += 1) {
      const { line } = await start(`${ON}$ `);
      expect(line.type(`reboot${key.slice(0, cut)}`)).toEqual({ count: 6 + cut, enter: '' });
      expect(line.type(`${key.slice(cut)}more`)).toEqual({ count: 0, enter: key.slice(cut) });
    }
  },
);

test('a terminal’s own reports are told from keys', () => {
  expect(['\x1b[?1;2c', '\x1b[24;1R\x1b[I', '\x1b]11;rgb:00/00/00\x07'].every(isReport)).toBe(true);
  expect([UP, '\x1b[I\r', '\x1b]11;reboot\x07', ''].some(isReport)).toBe(false);
});
