/** The tables whose rows join the trail. Within one transaction they do in this order, a session before its commands. */
export const AUDIT_TABLES = [
  'loginLogs',
  'passwordChangeLogs',
  'sessions',
  'commands',
  'ftpLogs',
  'forwardLogs',
  'operationLogs',
] as const;

export type AuditTable = (typeof AUDIT_TABLES)[number];

export type TrailProblem =
  // Of a row or a recording.
  | 'changed'
  | 'removed'
  | 'added'
  | 'reordered'
  // Of the chain's own entries.
  | 'broken'
  | 'cutOff'
  | 'noHead'
  | 'unreadable'
  // Against a checkpoint that was kept elsewhere.
  | 'otherKey'
  | 'rewritten'
  | 'cleanedEarly';

/** The last verification. Those who audit one organisation get no `faults` and no counts, which are the whole site's. */
export type Verification = {
  date: string;
  is_intact: boolean;
  rows?: number;
  recordings?: number;
  fault_count?: number;
  faults?: string[];
};

export type TrailState = {
  fingerprint: string;
  is_verifying: boolean;
  last: Verification | null;
  /** When what an earlier release had logged was sealed. Null where the trail has been there from the start. */
  date_upgraded: string | null;
};

/** `unsealed`: the trail knows of no recording of this session. */
export type Integrity = { verdict: 'intact' | 'altered' | 'removed' | 'unsealed'; sealed_at_upgrade: boolean };
