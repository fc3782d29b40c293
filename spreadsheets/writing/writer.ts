import type { ZipInputFile } from 'fflate';
import type { Cell } from '../columns';

export interface Heading {
  title: string;
  isText: boolean;
}

/** One file of a workbook's archive, which compresses what it is given. */
export interface ZipPart extends ZipInputFile {
  push(bytes: Uint8Array, isLast?: boolean): void;
}

export type CreateZipPart = (name: string) => ZipPart;

/** Turns rows into a file piece by piece, and keeps none of them. */
export interface SheetWriter {
  add(rows: Cell[][]): Uint8Array[];
  finish(): Uint8Array[];
}
