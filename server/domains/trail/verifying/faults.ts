import type { TrailProblem } from '@contract/audits/trail';
import type { Kind } from '../entries';

export type Fault = {
  problem: TrailProblem;
  kind?: Kind | 'recordings';
  /** The row's id, or for a recording its session's. */
  id?: string;
  /** The row's date, or when the entry was made. */
  time?: number;
  /** In the chain. */
  position?: number;
  cause?: string;
};

export type Report = {
  rows: number;
  recordings: number;
  /** Of the rows, those that were there before the trail was. */
  upgraded: { rows: number; time: number };
  /** Against a checkpoint: what it covered that has been cleaned, with the newest date among that. */
  cleaned: { kind: Kind; upTo: number }[];
  faultCount: number;
  /** The first few of each problem and kind. */
  faults: Fault[];
};

/** So few that they are gone by the next collection of garbage, and a reader thread serves others between two. */
export const ENTRIES_A_BATCH = 200;
