import { server } from '@testing/console';
import { addRecorded } from '@testing/recordings';
import { openConsole } from '@testing/screens';
import { click, enter, find, press, rows, until } from '@testing/user';

jest.mock('@xterm/xterm/css/xterm.css', () => '');

const build = Array.from({ length: 20_000 }, (_, index) => `\x1b[32mcompiled\x1b[0m part ${index}\r\n`);
const shownTexts = () => [...document.querySelectorAll('[role=option]')].map(({ textContent }) => textContent);

let session: string;
beforeAll(async () => {
  // xterm asks for one to measure its font, and does without.
  HTMLCanvasElement.prototype.getContext = () => null;
  const shown: [number, string][] = [
    [1, '$ mysql -phunter2\r\n'],
    ...Array.from({ length: 200 }, (_, index): [number, string] => [
      2,
      build.slice(index * 100, index * 100 + 100).join(''),
    ]),
    [65, 'card 4111 1111\r\nand more\r\n'],
    [90, '$ exit\r\n'],
  ];
  session = addRecorded(server, shown, { date_start: Date.now() - 400 * 86_400_000 }).id;
  await server.tick();
});

test('a search finds a line of long ago, and its link opens the replay there with the line marked', async () => {
  await openConsole('/terminal/output?search=4111+1111', 'admin');
  await rows('card 4111 1111');
  const address = (await find('link', 'card 4111 1111')).getAttribute('href');
  expect(address).toContain(`/luna/replay/${session}?seconds=65`);
  await openConsole(`/..${address}`, 'admin');
  await until(async () => expect(await find('option', /card 4111/)).toHaveAttribute('aria-selected', 'true'));
  expect(await find('timer')).toHaveTextContent('1:05 / 1:30');
});

test('the transcript is paged, searched and copied, without credentials', async () => {
  await openConsole(`/../luna/replay/${session}?seconds=1`, 'admin');
  await find('option', /mysql -p\*{6}$/);
  await click('button', 'Later lines');
  await find('option', /part 199$/);
  const box = await find('combobox', 'Find in the transcript');
  await enter(box, 'PART 19999');
  await until(() => expect(shownTexts()).toEqual(['0:02compiled part 19999']));
  await enter(box, 'exit');
  await press('{Enter}');
  await until(async () => expect(await find('timer')).toHaveTextContent('1:30 / 1:30'));

  const writeText = jest.fn().mockResolvedValue(undefined);
  Object.defineProperty(window, 'isSecureContext', { value: true, configurable: true });
  Object.defineProperty(navigator, 'clipboard', { value: { writeText }, configurable: true });
  await click('button', 'Copy the transcript');
  await until(() => expect(writeText).toHaveBeenCalled());
  const plain = build.map((_, index) => `compiled part ${index}\n`).join('');
  expect(writeText.mock.calls[0][0].trimEnd()).toBe(`$ mysql -p******\n${plain}card 4111 1111\nand more\n$ exit`);
});
