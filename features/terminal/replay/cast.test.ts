import { advance, clockText, countUpTo, parseCast } from './cast';

const lines = [
  { version: 2, width: 80, height: 24, timestamp: 0 },
  [0, 'o', '$ '],
  [1, 'o', 'a'],
  [3600, 'o', 'b'],
  [7200, 'o', 'c'],
];
const cast = parseCast(`${lines.map((line) => JSON.stringify(line)).join('\n')}\n[7201,"o","cut sh`);

test('a recording that was cut short plays up to its last whole line', () => {
  expect(cast.duration).toBe(7200);
  expect([-1, 0, 1, 3599, 7200].map((time) => countUpTo(cast, time))).toEqual([0, 1, 2, 2, 4]);
  expect(parseCast('{"vers')).toBeUndefined();
});

test('two hours with three commands play in seconds when idle time is skipped', () => {
  const secondsToPlay = (skipsIdle: boolean) => {
    let steps = 0;
    for (let time = 0; time < cast.duration; time = advance(cast, time, 0.25, skipsIdle)) steps += 1;
    return steps / 4;
  };
  expect([secondsToPlay(false), secondsToPlay(true)]).toEqual([7200, 4.5]);
});

test('times read as on a clock', () => expect([0, 61.9, 7265].map(clockText)).toEqual(['0:00', '1:01', '2:01:05']));
