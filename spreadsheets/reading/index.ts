import { FileProblem, type FileProblemKind } from '../problems';
import type { ReadingOptions, Table } from './table';
import { readTextFile } from './text';
import { readWorkbook } from './workbook';

const startsWith = (bytes: Uint8Array, ...mark: number[]): boolean => mark.every((byte, at) => bytes[at] === byte);

/** An `.xls` file and a workbook with a password have the same container. */
const isOldWorkbook = (bytes: Uint8Array): boolean => startsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0);

export const isWorkbook = (bytes: Uint8Array): boolean =>
  isOldWorkbook(bytes) || startsWith(bytes, 0x50, 0x4b, 0x03, 0x04);

/** Goes by the content, since people rename files. It throws nothing but a `FileProblem`. */
export function readTable(bytes: Uint8Array, options: ReadingOptions): Table {
  if (isOldWorkbook(bytes)) throw new FileProblem('oldWorkbook');
  return isWorkbook(bytes) ? readWorkbook(bytes, options) : readTextFile(bytes, options);
}

/** What a worker sends back. An error loses its class on the way. */
export type Reading = { table: Table } | { problem: FileProblemKind; details: FileProblem['details'] };

export function failedReading(error: unknown): Reading {
  if (error instanceof FileProblem) return { problem: error.kind, details: error.details };
  throw error;
}

export function attemptReading(bytes: Uint8Array, options: ReadingOptions): Reading {
  try {
    return { table: readTable(bytes, options) };
  } catch (error) {
    return failedReading(error);
  }
}
