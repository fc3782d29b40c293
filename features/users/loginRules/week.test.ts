import { seeded } from '@testing/random';
import { isSlotOn, paint, readWeek, SLOTS, writeWeek } from './week';

test('a whole day is 00:00~00:00, Sunday is 0, and an empty week is an empty list', () => {
  const week = paint(readWeek([]), { row: 6, column: 0 }, { row: 6, column: SLOTS - 1 }, true);
  expect(writeWeek(week)).toEqual([1, 2, 3, 4, 5, 6, 0].map((id) => ({ id, value: id === 0 ? '00:00~00:00' : '' })));
  expect(writeWeek(readWeek([]))).toEqual([]);
});

test('a range between half hours survives an edit elsewhere', () => {
  const week = paint(readWeek([{ id: 1, value: '09:10~09:20' }]), { row: 0, column: 28 }, { row: 0, column: 29 }, true);
  expect(writeWeek(week)[0].value).toBe('09:10~09:20、14:00~15:00');
});

test('random strokes, through the wire form, agree with a plain table of cells', () => {
  const random = seeded(7);
  const cells = Array.from({ length: 7 }, () => Array(SLOTS).fill(false));
  let value = [];
  for (let stroke = 0; stroke < 60; stroke += 1) {
    const [from, to] = [0, 1].map(() => ({ row: random.below(7), column: random.below(SLOTS) }));
    const isOn = random.below(2) === 0;
    value = writeWeek(paint(readWeek(value), from, to, isOn));
    cells.forEach((row, y) =>
      row.forEach(
        (_, x) => (y - from.row) * (y - to.row) <= 0 && (x - from.column) * (x - to.column) <= 0 && (row[x] = isOn),
      ),
    );
    expect(readWeek(value).map((ranges, y) => cells[y].map((_, x) => isSlotOn(ranges, x)))).toEqual(cells);
  }
});
