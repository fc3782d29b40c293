import { AUDIT_TABLES, type AuditTable } from '@contract/audits/trail';
import { datetime, integer, text } from '../../engine/fields/scalars';
import { nullable } from '../../engine/fields/structures';
import { defineModel } from '../../engine/models/model';

/**
 * Each kind is a chain of its own, because each is cleaned after a period of its own, and a chain can only lose its
 * start. A recording is in its session's.
 */
export type Kind = AuditTable | 'notes' | 'periods';

export const KINDS: readonly Kind[] = [...AUDIT_TABLES, 'notes', 'periods'];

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

const fields = {
  time: datetime(),
  kind: text(),
  action: text(),
  subject: text(),
  place: nullable(integer()),
  width: integer(),
  dated: datetime(),
  data: text(),
  digest: text(),
  link: text(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    trailEntries: typeof fields;
  }
}

export const trailEntries = defineModel('trailEntries', {
  scope: 'global',
  fields,
  integerId: true,
  indexes: [['kind', 'place']],
  describe: false,
});
