const ROOT = "'00000000-0000-0000-0000-000000000000'";
const FOR_EVER = 2 ** 52;

const addColumns = (table: string, ...names: string[]): string =>
  names.map((name) => `ALTER TABLE ${table} ADD COLUMN "${name}" TEXT NOT NULL COLLATE NOCASE DEFAULT '';`).join('\n');

const columns = `
DROP INDEX commands_by_user_timestamp;
DROP INDEX commands_by_asset_timestamp;

${addColumns('login_logs', 'user', 'user_id')}
ALTER TABLE login_logs ADD COLUMN "organisations" TEXT NOT NULL DEFAULT '{}';
${addColumns('password_change_logs', 'username', 'change_by_username', 'change_by_id')}
ALTER TABLE password_change_logs ADD COLUMN "organisations" TEXT NOT NULL DEFAULT '{}';
${addColumns('operation_logs', 'username', 'user_id', 'org_name')}
${addColumns('ftp_logs', 'username', 'user_id', 'asset_id', 'system_user_id', 'org_name')}
${addColumns('sessions', 'username', 'org_name')}
${addColumns('commands', 'username', 'user_id', 'asset_id', 'system_user_id', 'org_name')}
${addColumns('commands', 'reviewer_id', 'reviewer', 'reviewer_username')}
${addColumns('batch_command_logs', 'reviewer_id', 'reviewer', 'reviewer_username', 'org_name')}
ALTER TABLE batch_command_logs ADD COLUMN "outcome" TEXT;

CREATE TABLE past_names (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "kind" TEXT NOT NULL COLLATE NOCASE,
  "record" TEXT NOT NULL COLLATE NOCASE,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "qualifier" TEXT NOT NULL COLLATE NOCASE
) STRICT;

CREATE TABLE operation_subjects (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "entry" TEXT NOT NULL REFERENCES operation_logs (id) ON DELETE CASCADE,
  "subject" TEXT NOT NULL COLLATE NOCASE
) STRICT;

CREATE TABLE last_uses (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "asset" TEXT NOT NULL REFERENCES assets (id) ON DELETE CASCADE,
  "time" INTEGER NOT NULL
) STRICT;
`;

/**
 * The two parts of each `name(qualifier)` that the logs hold. Either may have brackets of its own, so a record that
 * still has those very names decides, and otherwise the last bracket does.
 */
const labels = `
CREATE TEMP TABLE labels (label TEXT PRIMARY KEY, name TEXT, qualifier TEXT) WITHOUT ROWID;
INSERT OR IGNORE INTO labels SELECT name || '(' || username || ')', name, username FROM users;
INSERT OR IGNORE INTO labels SELECT user_name || '(' || user_username || ')', user_name, user_username FROM batch_command_logs;
INSERT OR IGNORE INTO labels
  SELECT label,
    iif(is_pair, substr(label, 1, bracket - 1), label),
    iif(is_pair, substr(label, bracket + 1, length(label) - bracket - 1), '')
  FROM (SELECT *, bracket > 1 AND length(label) > bracket + 1 AND label LIKE '%)' AS is_pair FROM (
    SELECT label, length(rtrim(label, replace(label, '(', ''))) AS bracket FROM (
      SELECT user COLLATE BINARY AS label FROM sessions
      UNION SELECT user FROM commands
      UNION SELECT user FROM ftp_logs
      UNION SELECT system_user FROM ftp_logs
      UNION SELECT user FROM operation_logs
      UNION SELECT resource FROM operation_logs WHERE resource_type IN ('users', 'assets', 'systemUsers')
      UNION SELECT user FROM password_change_logs
      UNION SELECT change_by FROM password_change_logs
      UNION SELECT asset_display FROM batch_command_hosts
      UNION SELECT process_map ->> '$[0].decided.name' FROM tickets WHERE status = 'closed'
    ) WHERE label NOT NULL
  ));
`;

/** Every name that a record is known to have had, and since when. Several logs already pair an id with a name. */
const holders = `
CREATE TEMP TABLE sightings (kind TEXT, org_id TEXT, record TEXT, name TEXT, qualifier TEXT, time INTEGER);
INSERT INTO sightings
  SELECT resource_type, org_id, resource_id, name, qualifier, min(datetime)
  FROM operation_logs JOIN labels ON label = resource
  WHERE resource_type IN ('users', 'assets', 'systemUsers') GROUP BY 1, 2, 3, 4, 5;
INSERT INTO sightings
  SELECT resource_type, org_id, resource_id,
    coalesce(changes ->> '$.name.old', changes ->> '$.hostname.old', name),
    coalesce(changes ->> '$.username.old', changes ->> '$.ip.old', qualifier),
    datetime - 1
  FROM operation_logs JOIN labels ON label = resource
  WHERE resource_type IN ('users', 'assets', 'systemUsers') AND action = 'update'
    AND coalesce(changes -> '$.name', changes -> '$.hostname', changes -> '$.username', changes -> '$.ip') NOT NULL;
INSERT INTO sightings
  SELECT 'users', org_id, user_id, name, qualifier, min(date_start) FROM sessions JOIN labels ON label = user GROUP BY 2, 3, 4, 5
  UNION ALL SELECT 'assets', org_id, asset_id, asset, '', min(date_start) FROM sessions GROUP BY 2, 3, 4
  UNION ALL SELECT 'users', ${ROOT}, user_id, name, qualifier, datetime FROM password_change_logs JOIN labels ON label = user
  UNION ALL SELECT 'users', org_id, user, user_name, user_username, date_start FROM batch_command_logs
  UNION ALL SELECT DISTINCT 'assets', org_id, asset, name, qualifier, ${FOR_EVER} FROM batch_command_hosts JOIN labels ON label = asset_display;

CREATE TEMP TABLE present (kind TEXT, org_id TEXT, record TEXT PRIMARY KEY, name TEXT, qualifier TEXT, time INTEGER) WITHOUT ROWID;
INSERT OR IGNORE INTO present
  SELECT 'users', ${ROOT}, id, name, username, date_joined FROM users
  UNION ALL SELECT 'assets', org_id, id, hostname, ip, date_created FROM assets
  UNION ALL SELECT 'systemUsers', org_id, id, name, iif(username = '', '*', username), date_created FROM system_users;
CREATE INDEX temp.sightings_by_record ON sightings (record);
INSERT INTO sightings
  SELECT kind, org_id, record, name, qualifier,
    max(time, coalesce((SELECT max(time) FROM sightings WHERE record = present.record AND time < ${FOR_EVER}), 0))
  FROM present;

CREATE TEMP TABLE holders (kind TEXT, org_id TEXT, record TEXT, name TEXT COLLATE NOCASE, qualifier TEXT COLLATE NOCASE, since INTEGER);
INSERT INTO holders
  SELECT kind, iif(kind = 'users', ${ROOT}, org_id), record, name, qualifier, min(time)
  FROM sightings WHERE record != '' GROUP BY 1, 2, 3, 4, 5;
CREATE INDEX temp.holders_by_name ON holders (kind, name, qualifier);
CREATE INDEX temp.holders_by_qualifier ON holders (kind, qualifier);
CREATE INDEX temp.holders_by_record ON holders (record);
`;

/**
 * Which organisations see a user's sign-ins, and up to when. Present members keep all theirs. For others it is as far
 * as the logs show them to have been members; a change to one's own profile shows nothing, as any tab can make it.
 */
const audience = `
CREATE TEMP TABLE membership_entries (entry TEXT, org_id TEXT, record TEXT, action TEXT, time INTEGER);
INSERT INTO membership_entries
  SELECT entry, organisations.id, record, action, datetime FROM (
    SELECT id AS entry, action, datetime,
      substr(resource, 1, instr(resource, ') – ')) AS person, substr(resource, instr(resource, ') – ') + 4) AS place
    FROM operation_logs WHERE resource_type = 'organisationMembers'
  ) AS entries
  JOIN labels ON label = person
  JOIN holders ON holders.rowid = ${holderAt('rowid', "kind = 'users' AND name = labels.name AND qualifier = labels.qualifier", 'datetime')}
  JOIN organisations ON place IN (organisations.name || ' (User)', organisations.name || ' (Auditor)', organisations.name || ' (Admin)');

CREATE TEMP TABLE audience (record TEXT, org_id TEXT, org_name TEXT, until INTEGER, PRIMARY KEY (record, org_id)) WITHOUT ROWID;
INSERT OR IGNORE INTO audience
  SELECT user, org, name, ${FOR_EVER} FROM organisation_members JOIN organisations ON organisations.id = org;
INSERT OR IGNORE INTO audience
  SELECT record, org_id, name,
    iif(record IN (SELECT id FROM users) OR max(iif(action = 'delete', time, 0)) > max(iif(action = 'delete', 0, time)), max(time), ${FOR_EVER})
  FROM (
    SELECT record, org_id, action, time FROM membership_entries
    UNION ALL SELECT user_id, org_id, '', date_start FROM sessions
    UNION ALL SELECT resource_id, org_id, '', datetime FROM operation_logs WHERE resource_type = 'users' AND user != resource
  ) JOIN organisations ON organisations.id = org_id
  WHERE org_id != ${ROOT} AND record != '' GROUP BY record, org_id;
`;

/** Of the records that have had a name, the one that had it at a time. */
function holderAt(column: string, isNamed: string, time: string): string {
  const first = (where: string, order: string): string =>
    `(SELECT ${column} FROM holders WHERE ${where} ORDER BY ${order} LIMIT 1)`;
  return `coalesce(${first(`${isNamed} AND since <= ${time}`, 'since DESC')}, ${first(isNamed, 'since')}, '')`;
}

const partsOf = (label: string): string => `(SELECT name, qualifier FROM labels WHERE label = ${label})`;

const userAt = (label: string, time: string): string =>
  holderAt('record', `kind = 'users' AND (name, qualifier) = ${partsOf(label)}`, time);

const targetAt = (kind: string, table: string, name: string, time: string): string =>
  holderAt('record', `kind = '${kind}' AND org_id = ${table}.org_id AND name = ${name}`, time);

const nameOfOrganisation = (table: string): string =>
  `coalesce((SELECT name FROM organisations WHERE id = ${table}.org_id), '')`;

const organisationsAt = (table: string): string =>
  `(SELECT json_group_object(org_id, org_name) FROM audience WHERE record = ${table}.user_id AND until >= ${table}.datetime)`;

const ids = `
UPDATE login_logs SET (user_id, user) = (
  SELECT coalesce(max(record), ''), coalesce(max(name), '') FROM holders
  WHERE rowid = ${holderAt('rowid', "kind = 'users' AND qualifier = login_logs.username", 'login_logs.datetime')}
);
UPDATE login_logs SET organisations = ${organisationsAt('login_logs')} WHERE user_id != '';

UPDATE password_change_logs SET
  (user, username) = ${partsOf('password_change_logs.user')},
  (change_by, change_by_username) = ${partsOf('change_by')},
  change_by_id = ${userAt('change_by', 'datetime')},
  organisations = ${organisationsAt('password_change_logs')};

UPDATE operation_logs SET
  (user, username) = ${partsOf('operation_logs.user')},
  user_id = ${userAt('operation_logs.user', 'datetime')},
  org_name = ${nameOfOrganisation('operation_logs')};

UPDATE ftp_logs SET
  (user, username) = ${partsOf('ftp_logs.user')},
  user_id = ${userAt('ftp_logs.user', 'date_start')},
  asset_id = ${targetAt('assets', 'ftp_logs', 'asset', 'date_start')},
  system_user_id = coalesce(
    nullif(${targetAt('systemUsers', 'ftp_logs', 'system_user', 'date_start')}, ''),
    ${targetAt('systemUsers', 'ftp_logs', '(SELECT name FROM labels WHERE label = system_user)', 'date_start')}
  ),
  org_name = ${nameOfOrganisation('ftp_logs')};

UPDATE commands SET
  (user, username) = ${partsOf('commands.user')},
  user_id = coalesce(${ofSession('user_id')}, ${userAt('commands.user', 'timestamp')}),
  asset_id = coalesce(${ofSession('asset_id')}, ${targetAt('assets', 'commands', 'commands.asset', 'timestamp')}),
  system_user_id = coalesce(${ofSession('system_user_id')}, ${targetAt('systemUsers', 'commands', 'commands.system_user', 'timestamp')}),
  org_name = ${nameOfOrganisation('commands')};

UPDATE sessions SET
  (user, username) = ${partsOf('sessions.user')},
  user_id = iif(user_id = '', ${userAt('sessions.user', 'date_start')}, user_id),
  asset_id = iif(asset_id = '', ${targetAt('assets', 'sessions', 'asset', 'date_start')}, asset_id),
  org_name = ${nameOfOrganisation('sessions')};

UPDATE batch_command_logs SET
  outcome = iif(is_finished AND result -> '$.error' IS NULL, 'ran', NULL),
  org_name = ${nameOfOrganisation('batch_command_logs')};
`;

function ofSession(column: string): string {
  return `(SELECT nullif(${column}, '') FROM sessions WHERE sessions.id = commands.session)`;
}

/** A held command was logged when its ticket was decided, and a batch command's ticket was opened while it lasted. */
const reviewers = `
CREATE TEMP TABLE reviews (session TEXT, command TEXT, applicant TEXT, state TEXT, opened INTEGER, decided INTEGER, record TEXT, name TEXT, username TEXT);
INSERT INTO reviews
  SELECT details ->> '$.apply_from_session_id', details ->> '$.apply_run_command', applicant, state, date_created,
    process_map ->> '$[0].decided.time', process_map ->> '$[0].decided.by', name, qualifier
  FROM tickets JOIN labels ON label = process_map ->> '$[0].decided.name'
  WHERE type = 'command_confirm' AND state IN ('approved', 'rejected');
CREATE INDEX temp.reviews_by_command ON reviews (command, session);

UPDATE commands SET reviewer_id = record, reviewer = name, reviewer_username = reviews.username FROM reviews
  WHERE reviews.session = commands.session AND command = input AND state = outcome
    AND timestamp BETWEEN decided AND decided + 5000;
UPDATE batch_command_logs SET outcome = state, reviewer_id = record, reviewer = name, reviewer_username = username FROM reviews
  WHERE session = '' AND reviews.command = batch_command_logs.command AND applicant = user
    AND opened BETWEEN date_created AND date_finished;
`;

const pastNames = `
INSERT INTO past_names (org_id, kind, record, name, qualifier)
  SELECT coalesce(audience.org_id, holders.org_id), kind, holders.record, name, iif(qualifier = '*', '', qualifier)
  FROM holders LEFT JOIN audience ON audience.record = holders.record
  WHERE (until < ${FOR_EVER} OR NOT EXISTS (
      SELECT 1 FROM present WHERE record = holders.record AND name = holders.name AND qualifier = holders.qualifier
    ))
    -- A session names a host without its address, which says nothing new where the two are known together.
    AND (qualifier != '' OR NOT EXISTS (
      SELECT 1 FROM holders AS other WHERE record = holders.record AND name = holders.name AND qualifier != ''
    ))
  ORDER BY since;
`;

const subjects = `
CREATE TEMP TABLE concerns (entry TEXT, org_id TEXT, subject TEXT, is_shared INTEGER, time INTEGER);
INSERT INTO concerns
  SELECT id, org_id, resource_id, resource_type = 'users', datetime FROM operation_logs
    WHERE resource_type IN ('users', 'assets') AND resource_id != ''
  UNION ALL SELECT entry, org_id, record, 0, time FROM membership_entries
  UNION ALL SELECT operation_logs.id, org_id, login_rules.user, 1, datetime FROM operation_logs
    JOIN login_rules ON login_rules.id = resource_id WHERE resource_type = 'loginRules'
  UNION ALL SELECT operation_logs.id, tickets.org_id, applicant, 0, datetime FROM operation_logs
    JOIN tickets ON tickets.id = resource_id WHERE resource_type = 'tickets' AND applicant NOT NULL
  UNION ALL SELECT id, org_id, ${userAt("substr(resource, 1, instr(resource, ') – '))", 'datetime')}, 0, datetime
    FROM operation_logs WHERE resource_type = 'groupMembers';
INSERT INTO operation_subjects (org_id, entry, subject)
  SELECT org_id, entry, subject FROM concerns WHERE subject != ''
  UNION SELECT audience.org_id, entry, subject FROM concerns JOIN audience ON record = subject WHERE is_shared AND until >= time;
`;

/** Where sessions were kept for less than 90 days, earlier use is unknown, and must not pass for none. */
const lastUses = `
INSERT INTO last_uses (org_id, user, asset, time)
  SELECT assets.org_id, users.id, assets.id, max(time) FROM (
    SELECT user_id, asset_id, coalesce(date_end, date_start) AS time FROM sessions WHERE is_success
    UNION ALL SELECT user_id, asset_id, date_start FROM ftp_logs
    UNION ALL SELECT user, asset, date_start FROM batch_command_logs
      JOIN batch_command_hosts ON commandexecution = batch_command_logs.id WHERE outcome IN ('ran', 'approved')
  ) JOIN users ON users.id = user_id JOIN assets ON assets.id = asset_id GROUP BY users.id, assets.id;
INSERT INTO settings (id, name, json)
  SELECT lower(hex(randomblob(16))), 'USES_KNOWN_SINCE', (unixepoch() - json * 86400) * 1000 FROM settings
  WHERE name = 'TERMINAL_SESSION_KEEP_DURATION' AND json + 0 < 90;
`;

const indexes = `
CREATE INDEX login_logs_by_user_id_datetime ON login_logs ("user_id", "datetime");
CREATE INDEX operation_logs_by_user_id_datetime ON operation_logs ("user_id", "datetime");
CREATE INDEX ftp_logs_by_user_id_date_start ON ftp_logs ("user_id", "date_start");
CREATE INDEX ftp_logs_by_asset_id_date_start ON ftp_logs ("asset_id", "date_start");
CREATE INDEX sessions_by_user_id_date_start ON sessions ("user_id", "date_start");
CREATE INDEX sessions_by_asset_id_date_start ON sessions ("asset_id", "date_start");
CREATE INDEX commands_by_user_id_timestamp ON commands ("user_id", "timestamp");
CREATE INDEX commands_by_asset_id_timestamp ON commands ("asset_id", "timestamp");
CREATE INDEX batch_command_hosts_by_asset ON batch_command_hosts ("asset");
CREATE INDEX past_names_by_record ON past_names ("record");
CREATE INDEX past_names_by_name ON past_names ("name");
CREATE INDEX past_names_by_qualifier ON past_names ("qualifier");
CREATE INDEX operation_subjects_by_subject ON operation_subjects ("subject");
CREATE INDEX operation_subjects_by_entry ON operation_subjects ("entry");
CREATE UNIQUE INDEX last_uses_by_user_asset ON last_uses ("user", "asset");
CREATE INDEX last_uses_by_asset ON last_uses ("asset");
`;

const tidying = ['labels', 'sightings', 'present', 'holders', 'membership_entries', 'audience', 'reviews', 'concerns']
  .map((table) => `DROP TABLE temp.${table};`)
  .join('\n');

export const logs = [
  columns,
  labels,
  holders,
  audience,
  ids,
  reviewers,
  pastNames,
  subjects,
  lastUses,
  indexes,
  tidying,
].join('\n');
