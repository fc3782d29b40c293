import { groundFor } from './logoGround';

const CLEAR = [0, 0, 0, 0];
const WHITE = [255, 255, 255, 255];
const BLACK = [20, 20, 30, 255];
const GREEN = [30, 160, 130, 255];

const picture = (...runs: [number[], number][]) =>
  Uint8ClampedArray.from(runs.flatMap(([pixel, count]) => Array(count).fill(pixel).flat()));

test.each([
  ['a green sign with white lettering', picture([CLEAR, 70], [GREEN, 18], [WHITE, 12]), 'dark'],
  ['a green sign with black lettering', picture([CLEAR, 70], [GREEN, 18], [BLACK, 12]), 'light'],
  ['a green sign with a highlight', picture([CLEAR, 70], [GREEN, 29], [WHITE, 1]), undefined],
  ['black lettering on its own white ground', picture([WHITE, 80], [BLACK, 20]), undefined],
  ['an empty picture', picture([CLEAR, 100]), undefined],
])('the ground for %s', (_, pixels, ground) => expect(groundFor(pixels)).toBe(ground));
