export const LEAST_WIDTH = 60;
/** Free text gives way down to this, before the table scrolls sideways. */
const LEAST_TEXT_WIDTH = 110;
/** A name, a time or a status is shown whole up to this width, even if the table then has to scroll. */
const LONGEST_WHOLE_WIDTH = 280;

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

/** Shares a table's width among its columns. Where it is short, the widest give way first. */
export function fitWidths(claims: readonly Claim[], available: number): number[] {
  const ranges = claims.map(({ fixed, header, cells, whole }) => {
    if (fixed !== undefined) return { least: fixed, most: fixed };
    const least = Math.max(
      LEAST_WIDTH,
      header,
      Math.min(cells, LEAST_TEXT_WIDTH),
      Math.min(whole, LONGEST_WHOLE_WIDTH),
    );
    return { least, most: Math.max(least, cells) };
  });
  const cutAt = (limit: number): number[] => ranges.map(({ least, most }) => Math.max(least, Math.min(most, limit)));
  let limit = Math.min(available, Math.max(0, ...ranges.map(({ most }) => most)));
  while (limit > 0 && sum(cutAt(limit)) > available) limit -= 1;
  const widths = cutAt(limit);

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
