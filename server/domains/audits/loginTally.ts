import { ROOT_ORGANISATION_ID } from '@contract/identity';
import { type Companion, follow, slotOf, SPANS } from '../../engine/companions';

const NAME = 'login_logs_tally';
const ROOT = `'${ROOT_ORGANISATION_ID}'`;

/** Who sees whose entries: a query for `org` and `username`. */
const audience = (where: string): string =>
  `SELECT DISTINCT org, username FROM organisation_members AS member JOIN users ON users.id = member.user WHERE org != ${ROOT} AND ${where}`;

/** `rest` goes on from the span and the slot to select the organisation, the status and the number to add. */
const addTo = (time: string, rest: string): string =>
  SPANS.map(
    (span) =>
      `INSERT INTO ${NAME} SELECT ${slotOf(span, time)}, ${rest} ON CONFLICT DO UPDATE SET total = total + excluded.total;`,
  ).join(' ');

const dropEmptySlots = SPANS.map(
  (span) => `DELETE FROM ${NAME} WHERE (span, slot) = (${slotOf(span, 'old.datetime')}) AND total = 0;`,
).join(' ');

const shiftEntry = (row: 'new' | 'old', sign: number): string =>
  addTo(
    `${row}.datetime`,
    `org, ${row}.status, ${sign}
    FROM (${audience(`username = ${row}.username`)} UNION ALL SELECT ${ROOT}, '') WHERE true`,
  );

/** Moves all the entries of some names into or out of some organisations' view. */
const shiftHistory = (seers: string, sign: number): string =>
  addTo(
    'datetime',
    `org, status, ${sign} * count(*)
    FROM (${seers}) AS seer CROSS JOIN login_logs WHERE login_logs.username = seer.username GROUP BY 2, 3, 4`,
  );

/** A second role in the same organisation changes nothing. */
const onlyMembership = (row: 'new' | 'old'): string =>
  `SELECT ${row}.org AS org, username FROM users WHERE id = ${row}.user AND ${row}.org != ${ROOT} AND NOT EXISTS
    (SELECT 1 FROM organisation_members WHERE org = ${row}.org AND user = ${row}.user AND id != ${row}.id)`;

const underName = (row: 'new' | 'old'): string =>
  `SELECT org, ${row}.username AS username FROM (${audience(`users.id = ${row}.id`)})`;

/** Each organisation sees its current members' entries, so its counts follow people as they come, go and are renamed. */
export const loginTally: Companion = {
  name: NAME,
  statements: [
    `CREATE TABLE ${NAME} (span INTEGER NOT NULL, slot INTEGER NOT NULL, org_id TEXT NOT NULL, status INTEGER NOT NULL, total INTEGER NOT NULL,
      PRIMARY KEY (span, slot, org_id, status)) WITHOUT ROWID`,
    ...follow(NAME, 'login_logs', {
      watched: ['username', 'datetime', 'status'],
      add: shiftEntry('new', 1),
      remove: `${shiftEntry('old', -1)} ${dropEmptySlots}`,
    }),
    ...follow(NAME, 'organisation_members', {
      watched: ['org', 'user'],
      add: shiftHistory(onlyMembership('new'), 1),
      remove: shiftHistory(onlyMembership('old'), -1),
    }),
    // Before, as the memberships go with the user, and by then nothing holds the name.
    `CREATE TRIGGER ${NAME}_on_users_delete BEFORE DELETE ON users BEGIN ${shiftHistory(underName('old'), -1)} END`,
    `CREATE TRIGGER ${NAME}_on_users_update AFTER UPDATE OF username ON users WHEN old.username != new.username
      BEGIN ${shiftHistory(underName('old'), -1)} ${shiftHistory(underName('new'), 1)} END`,
  ],
  fill:
    shiftHistory(audience('true'), 1) + addTo('datetime', `${ROOT}, status, count(*) FROM login_logs GROUP BY 2, 4`),
};
