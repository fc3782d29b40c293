import { Terminal } from '@xterm/headless';
import { seeded } from '@testing/random';
import { clockText } from './clockText';
import { Projector } from './Projector';
import { readCast } from './readCast';

const HEADER = { version: 2, width: 20, height: 5, timestamp: 0 };
const fileOf = (events) => [HEADER, ...events].map((line) => `${JSON.stringify(line)}\n`).join('');

async function castOf(text: string, partLength?: number) {
  let cast;
  for await (cast of readCast(new Response(text).body, partLength));
  return cast;
}

const idle = `${fileOf([
  [0, 'o', '$ '],
  [1, 'o', 'a'],
  [3600, 'o', 'b'],
  [7200, 'o', 'c'],
])}[7201,"o","cut sh`;

/** Draws at once, where xterm would wait for a timer. */
function newScreen() {
  // Without lines to scroll back to: xterm restores a cursor to another row once it has as many as it keeps.
  const terminal = new Terminal({
    cols: HEADER.width,
    rows: HEADER.height,
    scrollback: 0,
    allowProposedApi: true,
    logLevel: 'off',
  });
  return {
    written: 0,
    reset: () => terminal.reset(),
    resize: (columns, rows) => terminal.resize(columns, rows),
    write(data, done = () => {}) {
      this.written += data.length;
      (terminal as any)._core.writeSync(data);
      done();
    },
    cells() {
      const buffer = terminal.buffer.active;
      return Array.from({ length: terminal.rows }, (_, row) => {
        const line = buffer.getLine(buffer.baseY + row);
        const colours = Array.from({ length: terminal.cols }, (__, column) => line.getCell(column).getFgColor());
        return `${line.translateToString()} ${colours.join('')}`;
      });
    },
  };
}

test('a recording that was cut short plays up to its last whole line', async () => {
  const cast = await castOf(idle);
  const screen = newScreen();
  await new Projector(screen, cast).show(9999);
  expect(cast.duration).toBe(7200);
  expect(screen.cells()[0]).toMatch(/^\$ abc /);
  expect(await castOf('{"vers')).toBeUndefined();
});

test('two hours with three commands play in seconds when idle time is skipped', async () => {
  const cast = await castOf(idle);
  const secondsToPlay = (skipsIdle: boolean) => {
    let steps = 0;
    for (let time = 0; time < cast.duration; time = cast.advance(time, 0.25, skipsIdle)) steps += 1;
    return steps / 4;
  };
  expect([secondsToPlay(false), secondsToPlay(true)]).toEqual([7200, 4.5]);
});

test('playing can begin before the recording has all arrived', async () => {
  let reads = 0;
  const body = {
    getReader: () => ({ read: async () => ({ value: Buffer.from(reads++ ? '' : idle), done: reads > 1 }) }),
  };
  const { value } = await readCast(body as any, 1).next();
  expect(value.parts).toHaveLength(1);
  expect(reads).toBe(1);
});

test.each([
  ['lines', (index) => `line ${index}\r\n`],
  ['lines longer than the screen', (index) => `${String(index).padEnd(500, '.')}\r\n`],
  ['a program that redraws', (index) => `${index ? '' : '\x1b[?1049h'}\x1b[H\x1b[2Jframe ${index}`],
])('a jump into %s draws only the near past', async (_, output) => {
  const text = fileOf(Array.from({ length: 2000 }, (__, index) => [index, 'o', output(index)]));
  const screen = newScreen();
  await new Projector(screen, await castOf(text, 1000)).show(1900);
  expect(screen.written).toBeLessThan(text.length / 40);
  expect(screen.written).toBeGreaterThan(0);
});

test.each([2, 3, 11, 23, 45])('every jump shows what drawing from the start would (seed %i)', async (seed) => {
  const random = seeded(seed);
  const pieces = [
    () => Array.from({ length: random.below(40) }, () => `row ${random.below(1000)}\r\n`).join(''),
    () => Array.from({ length: random.below(40) }, () => `\r${random.below(100)}%`).join(''),
    () => `é${random.below(1000)}`.repeat(random.below(9)),
    () => `\x1b[${random.below(5) + 1};${random.below(20) + 1}H${random.below(10)}`,
    () =>
      ['\x1b[31m', '\x1b[1;32m', '\x1b[0m', '\x1b[2A', '\x1bM', '\x1b(0', '\x1b(B', '\x1b7', '\x1b8'][random.below(9)],
    () => ['\x1b[H\x1b[2J', '\x1b[?1049h', '\x1b[?1049l', '\x1b[?7l', '\x1b[?7h', '\x1bc'][random.below(6)],
    () => ['\x1b[2;4r', '\x1b[r', '\x1b[r'][random.below(3)],
  ];
  const output = Array.from({ length: 400 }, () => pieces[random.below(pieces.length)]()).join('');
  // Cut anywhere, as the network does.
  const events = output.match(/[^]{1,37}/g).map((data, index) => [index, 'o', data]);
  events.splice(200, 0, [200, 'r', '20x7']);
  const whole = newScreen();
  const expected = [];
  for (const [time, kind, data] of events as any) {
    if (kind === 'r') whole.resize(20, 7);
    else whole.write(data);
    expected[time] = whole.cells();
  }
  const screen = newScreen();
  const projector = new Projector(screen, await castOf(fileOf(events), 150));
  for (let jump = 0, time = 0; jump < 120; jump += 1) {
    time = (jump % 2 ? time + random.below(30) : random.below(expected.length)) % expected.length;
    await projector.show(time);
    expect({ time, screen: screen.cells() }).toEqual({ time, screen: expected[time] });
  }
});

test('times read as on a clock', () => expect([0, 61.9, 7265].map(clockText)).toEqual(['0:00', '1:01', '2:01:05']));

test('a jump is drawn when it comes right after a moment that had nothing new to show', async () => {
  const screen = newScreen();
  const projector = new Projector(screen, await castOf(idle));
  await projector.show(1);
  const before = screen.written;
  void projector.show(2);
  await projector.show(7200);
  expect(screen.written - before).toBe('bc'.length);
});
