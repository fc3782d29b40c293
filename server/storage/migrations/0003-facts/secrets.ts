const tables = `
CREATE TABLE machine_accounts (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "address" TEXT NOT NULL COLLATE NOCASE,
  "port" INTEGER NOT NULL,
  "domain" TEXT NOT NULL COLLATE NOCASE,
  "username" TEXT NOT NULL,
  "protocol" TEXT NOT NULL,
  "machine_name" TEXT NOT NULL COLLATE NOCASE,
  "domain_name" TEXT NOT NULL COLLATE NOCASE,
  "moved_to" TEXT NOT NULL COLLATE NOCASE,
  "provenance" TEXT NOT NULL,
  "provenance_key" TEXT NOT NULL COLLATE NOCASE,
  "purpose" TEXT NOT NULL,
  "version" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX machine_accounts_by_org_id_address_port_domain_username ON machine_accounts ("org_id", "address", "port", "domain", "username");

CREATE TABLE secret_versions (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "account" TEXT NOT NULL REFERENCES machine_accounts (id) ON DELETE CASCADE,
  "kind" TEXT NOT NULL,
  "value" TEXT,
  "passphrase" TEXT,
  "public_key" TEXT,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "state" TEXT NOT NULL,
  "origin" TEXT NOT NULL,
  "date_replaced" INTEGER
) STRICT;
CREATE INDEX secret_versions_by_account ON secret_versions ("account");

CREATE TABLE replaced_secrets (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "systemuser" TEXT NOT NULL REFERENCES system_users (id) ON DELETE CASCADE,
  "kind" TEXT NOT NULL,
  "value" TEXT,
  "passphrase" TEXT,
  "public_key" TEXT,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL
) STRICT;
CREATE INDEX replaced_secrets_by_systemuser ON replaced_secrets ("systemuser");

ALTER TABLE automatic_pushes ADD COLUMN "outcomes" TEXT NOT NULL DEFAULT '[]';
ALTER TABLE automatic_pushes ADD COLUMN "state" TEXT NOT NULL COLLATE NOCASE DEFAULT '';
ALTER TABLE automatic_pushes ADD COLUMN "reason" TEXT NOT NULL COLLATE NOCASE DEFAULT '';
ALTER TABLE automatic_pushes ADD COLUMN "attempts" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE automatic_pushes ADD COLUMN "date_retry" INTEGER;
ALTER TABLE automatic_pushes ADD COLUMN "job" TEXT NOT NULL COLLATE NOCASE DEFAULT '';
`;

// Each of these gives: organisation, address, port, domain, protocol and name.

const onAsset = (protocol: string): string => `assets.org_id, assets.ip,
  coalesce((SELECT CAST(substr(value, instr(value, '/') + 1) AS INTEGER) FROM json_each(assets.protocols)
    WHERE value LIKE ${protocol} || '/%'), 0),
  coalesce(assets.domain, ''), ${protocol}, assets.hostname`;

const HAS_HOST = `app.type IN ('mysql', 'mariadb', 'postgresql') AND coalesce(app.attrs ->> 'host', '') != ''`;

const ON_APPLICATION = `app.org_id, iif(${HAS_HOST}, app.attrs ->> 'host', app.id), iif(${HAS_HOST}, app.attrs ->> 'port', 0),
  iif(${HAS_HOST}, coalesce(app.domain, ''), ''), iif(app.category = 'remote_app', 'rdp', app.type), app.name`;

const LINKS = `accounts AS link JOIN assets ON assets.id = link.asset
  JOIN system_users AS holder ON holder.id = link.systemuser`;

const LINKS_USERNAME = `coalesce(nullif(link.username, ''), holder.username)`;

const LINKS_ACCOUNT = `link.id, ${onAsset('holder.protocol')}, iif(holder.username_same_with_user, '*', ${LINKS_USERNAME})`;

const WAS_PUSHED = `holder.auto_push AND link.id IN (SELECT account FROM automatic_pushes)`;

/**
 * Gathers the secrets of one kind. `standing` ranks them: 0 for a link's own, 1 for a system user's that automatic
 * push was given, 2 for a system user's that a test signed in with, and 3 for one of a change that was cut short.
 */
function gather(kind: 'password' | 'private_key'): string {
  const secretIn = (table: string, passphrase: string, publicKey: string): string =>
    `'${kind}', ${table}.${kind}, ${kind === 'password' ? 'NULL, NULL' : `${passphrase}, ${publicKey}`}`;
  return `
INSERT INTO found SELECT ${LINKS_ACCOUNT}, ${secretIn('link', 'link.key_passphrase', 'link.public_key')},
  0, link.version, link.date_updated
FROM ${LINKS} WHERE link.${kind} IS NOT NULL;

INSERT INTO found SELECT ${LINKS_ACCOUNT}, ${secretIn('holder', 'holder.key_passphrase', 'holder.public_key')},
  iif(${WAS_PUSHED}, 1, 2), 1, holder.date_updated
FROM ${LINKS} WHERE link.${kind} IS NULL AND holder.${kind} IS NOT NULL
  AND ((${WAS_PUSHED}) OR (link.connectivity = 'ok' AND NOT holder.username_same_with_user));

INSERT INTO found SELECT link.id, ${ON_APPLICATION}, ${LINKS_USERNAME}, ${secretIn('link', 'NULL', 'NULL')},
  0, link.version, coalesce((SELECT max(date_finished) FROM plan_subtasks
    WHERE target = app.id AND system_user = holder.id AND is_success), app.date_created)
FROM application_accounts AS link JOIN applications AS app ON app.id = link.app
  JOIN system_users AS holder ON holder.id = link.systemuser WHERE link.${kind} IS NOT NULL;

INSERT INTO found SELECT pending.id, ${onAsset("'ssh'")}, pending.username,
  ${secretIn('pending', 'pending.key_passphrase', 'NULL')}, 3, 1, pending.date_created
FROM unconfirmed_secrets AS pending JOIN assets ON assets.id = pending.asset WHERE pending.${kind} IS NOT NULL;

INSERT INTO found SELECT pending.id, ${ON_APPLICATION}, pending.username,
  ${secretIn('pending', 'pending.key_passphrase', 'NULL')}, 3, 1, pending.date_created
FROM unconfirmed_secrets AS pending JOIN applications AS app ON app.id = pending.app WHERE pending.${kind} IS NOT NULL;
`;
}

/**
 * Where several links lead to one account, the newest secret leads, and the others stay as unconfirmed ones, which
 * sign-ins also try. No account counts as made by Gatehouse: format 2 noted only that a push was started, whether it
 * then made the account, overwrote somebody's, or failed.
 */
const move = `
CREATE TEMP TABLE found (source TEXT, org_id TEXT, address TEXT COLLATE NOCASE, port INTEGER, domain TEXT, protocol TEXT,
  name TEXT, username TEXT, kind TEXT, value TEXT, passphrase TEXT, public_key TEXT, standing INTEGER, version INTEGER,
  time INTEGER);
CREATE INDEX plan_subtasks_for_upgrade ON plan_subtasks (target);
${gather('password')}
${gather('private_key')}
DROP INDEX plan_subtasks_for_upgrade;

INSERT INTO machine_accounts
SELECT min(source), org_id, address, port, domain, username, protocol, name,
  coalesce((SELECT domains.name FROM domains WHERE domains.id = found.domain), ''), '', 'found', '',
  iif(username = '*', 'personal', 'service'), max(version), max(time)
FROM found GROUP BY org_id, address, port, domain, username;

INSERT INTO secret_versions (org_id, account, kind, value, passphrase, public_key, created_by, date_created, state, origin)
SELECT found.org_id, account, kind, value, passphrase, public_key, '', time,
  CASE WHEN place = 1 AND standing < 3 THEN 'current' WHEN standing = 2 THEN 'earlier' ELSE 'unconfirmed' END,
  CASE standing WHEN 0 THEN 'olderOwn' WHEN 1 THEN 'olderPush' WHEN 2 THEN 'shared' ELSE 'plan' END
FROM (SELECT found.rowid AS position, account.id AS account,
    row_number() OVER (PARTITION BY account.id, kind ORDER BY standing, time DESC, found.version DESC) AS place
  FROM found JOIN machine_accounts AS account USING (org_id, address, port, username)
  WHERE account.domain = found.domain) AS ranked
JOIN found ON found.rowid = ranked.position ORDER BY standing = 3, standing DESC, time;

DROP TABLE found;
DROP TABLE unconfirmed_secrets;
ALTER TABLE accounts DROP COLUMN "password";
ALTER TABLE accounts DROP COLUMN "private_key";
ALTER TABLE accounts DROP COLUMN "key_passphrase";
ALTER TABLE accounts DROP COLUMN "key_fingerprint";
ALTER TABLE accounts DROP COLUMN "version";
ALTER TABLE application_accounts DROP COLUMN "password";
ALTER TABLE application_accounts DROP COLUMN "private_key";
ALTER TABLE application_accounts DROP COLUMN "version";
`;

export const secrets = tables + move;
