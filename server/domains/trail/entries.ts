import { AUDIT_TABLES, type AuditTable } from '@contract/audits/trail';
import type { Period } from '@contract/settings/cleaning';

/** Their entries have no row. */
export const NOTE_KINDS = ['notes', 'checkpoints', 'periods'] as const;

export type NoteKind = (typeof NOTE_KINDS)[number];

/**
 * Each kind is a chain of its own, because each is cleaned after a period of its own, and a chain can only lose its
 * start. A recording is in its session's.
 */
export type Kind = AuditTable | NoteKind;

export const KINDS: readonly Kind[] = [...AUDIT_TABLES, ...NOTE_KINDS];

export const isNoteKind = (kind: string): kind is NoteKind => NOTE_KINDS.includes(kind as NoteKind);

/** `upgrade` is `add` for a row that was there before the trail was. */
export type Action = 'add' | 'upgrade' | 'change' | 'recording' | 'note';

export type Entry = {
  /** Rises through all kinds, and is the entry's position in the stream of events. */
  id: number;
  time: number;
  kind: Kind;
  action: Action;
  /** The row's id, or the note's name. */
  subject: string;
  /** The row's `rowid`, 0 for a note, and null once it has been cleaned. */
  place: number | null;
  /** How many of the table's columns the digest covers, so that a later format can add more. */
  width: number;
  /** The time that cleaning goes by. */
  dated: number;
  /** JSON: the values that a change replaced, a recording's hash, or a note. */
  data: string;
  digest: string;
  link: string;
};

export type NewEntry = Omit<Entry, 'id' | 'time' | 'link'>;

/** The note which keeps that a start found no head. */
export const LOST_HEAD = 'lostHead';

/** Destinations keep them. Here the head is as good as any. */
export const CHECKPOINT_DAYS = 30;

/** The days that are in force, and a shorter period that waits for its time. */
export type KeptFor = { days: number; next?: { days: number; from: number } };

export type SealedPeriods = Partial<Record<Period, KeptFor>>;

/** What has none is never cleaned. */
export const PERIOD_OF: Partial<Record<Kind, Period>> = {
  loginLogs: 'LOGIN_LOG_KEEP_DAYS',
  operationLogs: 'OPERATE_LOG_KEEP_DAYS',
  notes: 'OPERATE_LOG_KEEP_DAYS',
  ftpLogs: 'FTP_LOG_KEEP_DAYS',
  forwardLogs: 'FTP_LOG_KEEP_DAYS',
  sessions: 'TERMINAL_SESSION_KEEP_DURATION',
  commands: 'TERMINAL_SESSION_KEEP_DURATION',
};
