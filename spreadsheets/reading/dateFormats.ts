import { strFromU8, strToU8 } from 'fflate';

/**
 * Excel's built-in formats for China, Taiwan, Japan, Korea and Thailand. A workbook names them by number alone, and
 * the library does not know them. Some are a time in one country and a date in another, and count as dates here: a
 * cell that holds a time keeps it anyway.
 */
const LOCAL_DATES = [27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58, 71, 72, 73, 74, 81];
const LOCAL_TIMES = [32, 33, 75, 76, 77, 78, 79, 80];

const PLAIN_DATE = 14;
const PLAIN_DATE_AND_TIME = 22;

const DEFINITION = /<(?:\w+:)?numFmt\s[^<]*?\bnumFmtId=["'](\d+)/g;
const USE = /(\bnumFmtId=["'])(\d+)/g;

/** A workbook's styles, with a format that the library knows in place of each of those. */
export function withPlainDates(styles: Uint8Array): Uint8Array<ArrayBuffer> {
  const xml = strFromU8(styles);
  const defined = new Set(Array.from(xml.matchAll(DEFINITION), ([, id]) => id));
  const replaced = xml.replace(USE, (whole, attribute: string, id: string) => {
    if (defined.has(id)) return whole;
    if (LOCAL_DATES.includes(Number(id))) return `${attribute}${PLAIN_DATE}`;
    return LOCAL_TIMES.includes(Number(id)) ? `${attribute}${PLAIN_DATE_AND_TIME}` : whole;
  });
  return strToU8(replaced);
}
