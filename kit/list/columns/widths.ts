export const LEAST_WIDTH = 60;
/** A value this short would be unreadable if it were cut. */
const SHORT_WIDTH = 140;
/** Longer text gives way down to this, before the table scrolls sideways. */
const LEAST_TEXT_WIDTH = 90;
/** In a table that is far wider than its window, cutting text any shorter than this spares little scrolling. */
const READABLE_TEXT_WIDTH = 180;
/** A name, a time or a status of up to this width is whole before any longer text gets more than its least. */
const LONGEST_NAME_WIDTH = 400;
/** Up to this width, which any time fits, it is whole even if the table then has to scroll. */
const ALWAYS_WHOLE_WIDTH = 210;

/** What a column takes to cut nothing, in pixels. */
export interface Need {
  header: number;
  cells: number;
  /** Of those cells that hold a name, a time or a status. */
  whole: number;
}

export interface Claim extends Need {
  /** The user's choice, or that of a column of controls. */
  fixed?: number;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

/** Cuts the widest down to one common width until all fit, but none below its least. */
function level(least: readonly number[], most: readonly number[], available: number): number[] {
  const cutAt = (limit: number): number[] =>
    least.map((floor, index) => Math.max(floor, Math.min(most[index] ?? 0, limit)));
  let limit = Math.min(available, Math.max(0, ...most));
  while (limit > 0 && sum(cutAt(limit)) > available) limit -= 1;
  return cutAt(limit);
}

/** Where the table scrolls in any case, a cut name gains nothing, unless it would fill half of what is in sight. */
function widthsToScroll(claims: readonly Claim[], narrowest: readonly number[], available: number): number[] {
  const isFarTooWide = sum(narrowest) > 1.5 * available;
  return claims.map(({ fixed, cells, whole }, index) => {
    // What is cut at any width, such as a long command, leaves more room for the other columns.
    const share = Math.floor(available / (whole > LONGEST_NAME_WIDTH ? 4 : 2));
    const name = Math.min(whole, share, LONGEST_NAME_WIDTH);
    const text = isFarTooWide && whole === 0 ? Math.min(cells, READABLE_TEXT_WIDTH) : 0;
    return fixed ?? Math.max(narrowest[index] ?? 0, name, text);
  });
}

/** Shares a table's width among its columns. Long text gives way first, and then only very long names. */
export function fitWidths(claims: readonly Claim[], available: number): number[] {
  const leastWith = (limit: number): number[] =>
    claims.map(({ fixed, header, cells, whole }) => {
      const text = cells <= SHORT_WIDTH ? cells : LEAST_TEXT_WIDTH;
      return fixed ?? Math.max(LEAST_WIDTH, header, text, Math.min(whole, limit));
    });
  const withNames = leastWith(LONGEST_NAME_WIDTH);
  const narrowest = leastWith(ALWAYS_WHOLE_WIDTH);
  // Beside an empty column no name is cut. The table scrolls instead.
  const hasEmpty = claims.some(({ fixed, cells }) => fixed === undefined && cells === 0);
  const fitting = (): number[] => {
    if (sum(narrowest) > available) return widthsToScroll(claims, narrowest, available);
    if (!hasEmpty && sum(withNames) > available) return level(narrowest, withNames, available);
    const uncut = claims.map(({ fixed, cells }) => fixed ?? cells);
    return level(withNames, uncut, available);
  };
  const widths = fitting();

  // An empty column gets none of what is spare, unless all of them are empty.
  const flexible = claims.filter(({ fixed }) => fixed === undefined);
  const filled = flexible.filter(({ cells }) => cells > 0);
  const takers = filled.length > 0 ? filled : flexible;
  const spare = Math.max(0, available - sum(widths));
  return claims.map((claim, index) => {
    const place = takers.indexOf(claim);
    return (widths[index] ?? 0) + (place < 0 ? 0 : Math.floor((spare + place) / takers.length));
  });
}
