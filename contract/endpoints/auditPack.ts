import { typed } from './declaration';

/** `share` is of the stage, from 0 to 1. */
export type PackProgress = { stage: 'checking' | 'writing'; share: number };

/** What a pack would hold. `bytes` is a guess at the file's size. */
export type PackPlan = { sessions: number; rows: number; bytes: number };

/** Of people, and of hosts. */
export const MOST_CHOSEN = 50;

const base = '/api/v1/gatehouse/audit-pack';

export const auditPackOperations = {
  /** Takes `date_from` and `date_to`, `user` and `asset` with a name on each line, `recordings`, `language`, and a `job` to follow. */
  auditPack: { method: 'GET', path: `${base}/` },
  /** Takes the same. */
  auditPackPlan: { method: 'GET', path: `${base}/plan/`, answer: typed<PackPlan>() },
  /** Waits a moment for the next word of the caller's `job`. It is empty when none comes. */
  auditPackProgress: { method: 'GET', path: `${base}/progress/`, answer: typed<Partial<PackProgress>>() },
} as const;
