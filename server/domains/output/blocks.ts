import { reference } from '../../engine/fields/relations';
import { boolean, datetime, integer } from '../../engine/fields/scalars';
import type { DerivedTable } from '../../engine/indexes/derivedTables';
import { defineModel } from '../../engine/models/model';

/** A block holds no text. It says which part of a recording to read. */
const fields = {
  session: reference('sessions'),
  /** With the next two, the `Place` of its first line. An event is known by its offset in the file. */
  event: integer(),
  skip: integer(),
  columns: integer(),
  /** The offset just past its last event. */
  end: integer(),
  /** The last block also holds the line that is not complete, and grows with the recording. */
  is_last: boolean(),
  earliest: datetime(),
  latest: datetime(),
};

declare module '../../engine/models/tables' {
  interface Tables {
    outputBlocks: typeof fields;
  }
}

/**
 * Finds blocks by their terms. Its queue holds the `rowid` of each session whose recording may have more than its blocks
 * cover, so a rebuilt index starts over with all of them.
 */
const outputTerms: DerivedTable = {
  name: 'output_terms',
  statements: [
    "CREATE VIRTUAL TABLE output_terms USING fts5(terms, content='', contentless_delete=1, detail=none, tokenize=ascii)",
    'CREATE TABLE output_terms_queue (position INTEGER PRIMARY KEY)',
    'CREATE TRIGGER output_terms_on_sessions_insert AFTER INSERT ON sessions BEGIN INSERT OR IGNORE INTO output_terms_queue VALUES (new.rowid); END',
    'CREATE TRIGGER output_terms_on_sessions_delete AFTER DELETE ON sessions BEGIN DELETE FROM output_terms_queue WHERE position = old.rowid; END',
  ],
  fill: `DELETE FROM output_blocks;
    INSERT INTO output_terms (output_terms, rank) VALUES ('automerge', 0), ('crisismerge', 64), ('deletemerge', 1);
    INSERT INTO output_terms_queue SELECT rowid FROM sessions WHERE has_replay OR NOT is_finished`,
};

/** The blocks that are gone, and whose terms the index has yet to forget. */
const outputCleaned: DerivedTable = {
  name: 'output_cleaned',
  statements: [
    'CREATE TABLE output_cleaned (id INTEGER PRIMARY KEY)',
    'CREATE TRIGGER output_cleaned_on_output_blocks_delete AFTER DELETE ON output_blocks BEGIN INSERT INTO output_cleaned VALUES (old.id); END',
  ],
  fill: '',
};

/** They have no scope of their own: a search reaches them through the sessions that the caller may see. */
export const outputBlocks = defineModel('outputBlocks', {
  scope: 'global',
  fields,
  integerId: true,
  derivedTables: [outputTerms, outputCleaned],
  describe: false,
});
