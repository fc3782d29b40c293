export const FORMATS = ['csv', 'xlsx'] as const;
export type Format = (typeof FORMATS)[number];

export const MEGABYTE = 1024 * 1024;

/** A file of this size is refused. */
export const FILE_MEGABYTES = 30;
/** A larger one gets a warning in the console, and is refused by `render-to-json/`. */
export const ADVISED_MEGABYTES = 10;
export const UNPACKED_MEGABYTES = 128;
/** For `render-to-json/`. Reading takes several times this, in the process that carries everybody's sessions. */
export const UNPACKED_MEGABYTES_ON_SERVER = 8;
export const MOST_ROWS = 200_000;
export const MOST_COLUMNS = 500;
export const READING_SECONDS = 60;

/** Excel's own limits, less the row of titles. */
export const EXCEL_ROWS = 1_048_575;
export const EXCEL_CELL_LENGTH = 32_767;

/** A download says in this header how many rows it has. */
export const ROW_COUNT_HEADER = 'x-row-count';
