import { appendText, NO_TEXT, plainText } from './terminalText';

const LOG =
  '\x1b[1;31mfailed\x1b[0m 主机\r\n\x1b[2J\x1b]0;title\x07\x1b[38;5;31mplain\r\n\x1b[92mok\r\nstill\x1b[39m <b>\r\n' +
  'Task ops.tasks.run_command_execution[1] succeeded in 0.4s\r\n';

const looks = ({ blocks }) => blocks.flat().flatMap(({ text, ...look }) => [...text].map((each) => [each, look]));

test('keeps colours, and drops other control sequences and the closing line of a core', () => {
  const text = appendText(NO_TEXT, LOG);
  expect(plainText(text)).toBe('failed 主机\nplain\nok\nstill <b>\n\n');
  expect(text.blocks[0].filter(({ colour }) => colour !== undefined)).toEqual([
    { text: 'failed', colour: 1, isBold: true },
    { text: 'ok\nstill', colour: 10 },
  ]);
});

test('gives the same wherever the frames are cut', () => {
  for (let cut = 0; cut < LOG.length; cut += 1)
    expect(looks([LOG.slice(0, cut), LOG.slice(cut)].reduce(appendText, NO_TEXT))).toEqual(
      looks(appendText(NO_TEXT, LOG)),
    );
});
