import { FileProblem, type FileProblemKind } from '../problems';
import type { ReadingOptions, Table } from './table';
import { readTextFile } from './text';
import { readWorkbook } from './workbook';

const startsWith = (bytes: Uint8Array, ...mark: number[]): boolean => mark.every((byte, at) => bytes[at] === byte);

/** Goes by the content, since people rename files. It throws nothing but a `FileProblem`. */
export function readTable(bytes: Uint8Array, options: ReadingOptions): Table {
  // An `.xls` file and a workbook with a password have the same container.
  if (startsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0)) throw new FileProblem('oldWorkbook');
  return startsWith(bytes, 0x50, 0x4b, 0x03, 0x04) ? readWorkbook(bytes, options) : readTextFile(bytes, options);
}

/** What a worker sends back. An error loses its class on the way. */
export type Reading = { table: Table } | { problem: FileProblemKind; details: FileProblem['details'] };

export function attemptReading(bytes: Uint8Array, options: ReadingOptions): Reading {
  try {
    return { table: readTable(bytes, options) };
  } catch (error) {
    if (error instanceof FileProblem) return { problem: error.kind, details: error.details };
    throw error;
  }
}
