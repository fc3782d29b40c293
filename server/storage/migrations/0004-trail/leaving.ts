import { ROOT_ORGANISATION_ID } from '@contract/identity/identity';

/** An older log does not say which rows an export with secrets held, so every account of its organisation counts. */
const sightingsFromLog = `
INSERT INTO secret_sightings (org_id, "user", kind, record, name, how, time)
SELECT org_id, user_id, kind, record, name, how, max(time) FROM (
  SELECT org_id, user_id, resource_type AS kind, resource_id AS record, resource AS name, 'viewed' AS how, datetime AS time
  FROM operation_logs
  WHERE action = 'view' AND resource_type IN ('accounts', 'applicationAccounts', 'machineAccounts')
  UNION ALL
  SELECT links.org_id, user_id, kind, links.id, '', 'exported', time
  FROM (
    SELECT org_id, user_id, resource_type, max(datetime) AS time FROM operation_logs
    WHERE action = 'export' AND (resource LIKE '%with secrets%' OR resource LIKE '%含密码和密钥%')
    GROUP BY org_id, user_id, resource_type
  ) AS exports
  JOIN (
    SELECT id, org_id, 'accounts' AS kind FROM accounts
    UNION ALL SELECT id, org_id, 'applicationAccounts' FROM application_accounts
  ) AS links ON kind = resource_type AND exports.org_id IN (links.org_id, '${ROOT_ORGANISATION_ID}')
) WHERE user_id != '' GROUP BY user_id, record;
`;

export const leaving = `
CREATE TABLE former_keys (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "fingerprint" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE INDEX former_keys_by_owner ON former_keys ("owner");

CREATE TABLE secret_sightings (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "user" TEXT NOT NULL COLLATE NOCASE,
  "kind" TEXT NOT NULL,
  "record" TEXT NOT NULL COLLATE NOCASE,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "how" TEXT NOT NULL,
  "time" INTEGER NOT NULL
) STRICT;
CREATE INDEX secret_sightings_by_user_record ON secret_sightings ("user", "record");

CREATE TABLE offboardings (
  "id" TEXT NOT NULL PRIMARY KEY,
  "user" TEXT NOT NULL COLLATE NOCASE,
  "user_display" TEXT NOT NULL COLLATE NOCASE,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "successor_display" TEXT NOT NULL COLLATE NOCASE,
  "fingerprints" TEXT NOT NULL,
  "removed" TEXT NOT NULL,
  "handed_over" TEXT NOT NULL,
  "other_organisations" INTEGER NOT NULL,
  "runs" TEXT NOT NULL,
  "language" TEXT NOT NULL COLLATE NOCASE,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX offboardings_by_user ON offboardings ("user");

CREATE TABLE offboarding_hosts (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "offboarding" TEXT NOT NULL REFERENCES offboardings (id) ON DELETE CASCADE,
  "asset" TEXT NOT NULL COLLATE NOCASE,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "state" TEXT NOT NULL,
  "cause" TEXT NOT NULL COLLATE NOCASE,
  "failures" INTEGER NOT NULL,
  "findings" TEXT NOT NULL,
  "date_checked" INTEGER,
  "date_next" INTEGER
) STRICT;
CREATE INDEX offboarding_hosts_by_date_next ON offboarding_hosts ("date_next");
CREATE INDEX offboarding_hosts_by_offboarding ON offboarding_hosts ("offboarding");
${sightingsFromLog}`;
