import { type DerivedTable, follow } from '../../engine/indexes/derivedTables';

const holdsNoOtherRole = (row: 'new' | 'old'): string =>
  `NOT EXISTS (SELECT 1 FROM organisation_members WHERE org = ${row}.org AND user = ${row}.user AND id != ${row}.id)`;

/** How many people each organisation has. One who holds two roles counts once. */
export const memberTotals: DerivedTable = {
  name: 'member_totals',
  statements: [
    'CREATE TABLE member_totals (org TEXT PRIMARY KEY, total INTEGER NOT NULL) WITHOUT ROWID',
    ...follow('member_totals', 'organisation_members', {
      watched: ['org', 'user'],
      add: `INSERT INTO member_totals SELECT new.org, 1 WHERE ${holdsNoOtherRole('new')}
        ON CONFLICT DO UPDATE SET total = total + 1;`,
      remove: `UPDATE member_totals SET total = total - 1 WHERE org = old.org AND ${holdsNoOtherRole('old')};`,
    }),
  ],
  fill: 'INSERT INTO member_totals SELECT org, count(DISTINCT user) FROM organisation_members GROUP BY org',
};
