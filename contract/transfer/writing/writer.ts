import type { Cell } from '../columns';

export interface Heading {
  title: string;
  isText: boolean;
}

/** Turns rows into a file piece by piece, and keeps none of them. */
export interface SheetWriter {
  add(rows: Cell[][]): Uint8Array[];
  finish(): Uint8Array[];
}
