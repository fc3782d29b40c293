import { fitWidths } from './widths';

const text = (cells: number, header = 70) => ({ header, cells, whole: 0 });
const whole = (cells: number) => ({ header: 70, cells, whole: cells });

test('where there is room nothing is cut, and an empty column gets none of what is spare', () => {
  expect(fitWidths([whole(150), text(0), text(200)], 521)).toEqual([200, 70, 251]);
  expect(fitWidths([text(0), text(0)], 200)).toEqual([100, 100]);
});

test('the longest free text gives way first, and names, times and statuses never do', () => {
  expect(fitWidths([whole(200), text(150), text(3000), whole(180)], 730)).toEqual([200, 150, 200, 180]);
  expect(fitWidths([whole(200), text(150), text(3000), whole(180)], 640)).toEqual([200, 130, 130, 180]);
  expect(fitWidths([whole(200), text(150, 140), text(3000), whole(180)], 500)).toEqual([200, 140, 90, 180]);
  expect(fitWidths([text(130), text(3000)], 200)).toEqual([130, 90]);
});

test('a name of any length takes the room that there is, but does not push the others out of sight', () => {
  expect(fitWidths([whole(900), whole(100)], 1000)).toEqual([900, 100]);
  expect(fitWidths([whole(900), whole(100)], 500)).toEqual([400, 100]);
  expect(fitWidths([whole(350), text(3000)], 450)).toEqual([350, 100]);
  expect(fitWidths([whole(350), text(3000)], 400)).toEqual([310, 90]);
  expect(fitWidths([whole(350), text(3000)], 250)).toEqual([210, 90]);
  expect(fitWidths([whole(250), whole(200), whole(200), text(3000)], 600)).toEqual([250, 200, 200, 90]);
  expect(fitWidths([whole(350), text(0)], 400)).toEqual([350, 70]);
});

test('on a phone, where a table scrolls far in any case, its text is readable', () => {
  expect(fitWidths([whole(200), text(150), text(3000), whole(180)], 366)).toEqual([200, 150, 180, 180]);
});

test('a value that is cut at any width leaves room for the other columns of a table that scrolls', () => {
  const others = Array(5).fill(whole(200));
  expect(fitWidths([whole(900), ...others], 1000)[0]).toBe(250);
  expect(fitWidths([whole(350), ...others], 1000)[0]).toBe(350);
});

test("a width that the user chose wins over the cells' needs", () => {
  expect(fitWidths([{ ...whole(200), fixed: 80 }, { ...text(0), fixed: 300 }, text(90)], 500)).toEqual([80, 300, 120]);
});
