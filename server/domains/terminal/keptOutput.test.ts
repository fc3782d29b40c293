import { KeptOutput } from './keptOutput';

test.each([0, 2, 4, 5, 9])('a page that has %i characters gets exactly the rest', (received) => {
  const output = new KeptOutput();
  output.add('012345678');
  output.noteDrawn(4);
  const { old, position, fresh } = output.since(received);
  expect('012345678'.slice(0, received) + old + fresh).toBe('012345678');
  expect([position, output.undrawn]).toEqual([9 - fresh.length, fresh.length]);
});

test('after much output, a new page gets whole lines from its end, under the modes that were set before', () => {
  const output = new KeptOutput();
  const lines = Array.from({ length: 200_000 }, (_, number) => `line ${number}\r\n`);
  for (const text of ['\x1b[?1049;2004h\x1b[?2004l', ...lines]) {
    output.add(text);
    output.noteDrawn(text.length);
  }
  const { old, fresh } = output.since(0);
  expect(old.slice(0, 22)).toBe('\x1b[?1049h\x1b[?2004l\nline ');
  expect([lines.join('').endsWith(old.slice(16)), old.length < 400_000, fresh]).toEqual([true, true, '']);
});
