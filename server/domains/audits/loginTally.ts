import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';
import { type DerivedTable, follow, slotOf, SPANS } from '../../engine/indexes/derivedTables';

const NAME = 'login_logs_tally';

/** The root organisation sees every entry. The keys of this table are the organisations that see one. */
const audience = (row: string): string =>
  `json_each(json_set(${row}.organisations, '$."${ROOT_ORGANISATION_ID}"', '')) AS audience`;

const shift = (row: 'new' | 'old', sign: number): string =>
  SPANS.map(
    (span) =>
      `INSERT INTO ${NAME} SELECT ${slotOf(span, `${row}.datetime`)}, audience.key, ${row}.status, ${sign}
      FROM ${audience(row)} WHERE true ON CONFLICT DO UPDATE SET total = total + excluded.total;`,
  ).join(' ');

const dropEmptySlots = SPANS.map(
  (span) => `DELETE FROM ${NAME} WHERE (span, slot) = (${slotOf(span, 'old.datetime')}) AND total = 0;`,
).join(' ');

/** Counts each entry under every organisation that sees it. */
export const loginTally: DerivedTable = {
  name: NAME,
  statements: [
    `CREATE TABLE ${NAME} (span INTEGER NOT NULL, slot INTEGER NOT NULL, org_id TEXT NOT NULL, status INTEGER NOT NULL, total INTEGER NOT NULL,
      PRIMARY KEY (span, slot, org_id, status)) WITHOUT ROWID`,
    ...follow(NAME, 'login_logs', {
      watched: ['organisations', 'datetime', 'status'],
      add: shift('new', 1),
      remove: `${shift('old', -1)} ${dropEmptySlots}`,
    }),
  ],
  fill: SPANS.map(
    (span) =>
      `INSERT INTO ${NAME} SELECT ${slotOf(span, 'datetime')}, audience.key, status, count(*)
      FROM login_logs, ${audience('login_logs')} GROUP BY 2, 3, 4`,
  ).join('; '),
};
