export const emergency = `
ALTER TABLE asset_permissions ADD COLUMN "is_emergency" INTEGER NOT NULL DEFAULT 0;

CREATE TABLE emergency_rules (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "minutes" INTEGER NOT NULL,
  "allows_files" INTEGER NOT NULL,
  "is_active" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX emergency_rules_by_org_id_name ON emergency_rules ("org_id", "name");

CREATE TABLE emergency_rule_users (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "rule" TEXT NOT NULL REFERENCES emergency_rules (id) ON DELETE CASCADE,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX emergency_rule_users_by_rule_user ON emergency_rule_users ("rule", "user");
CREATE INDEX emergency_rule_users_by_user ON emergency_rule_users ("user");

CREATE TABLE emergency_rule_assets (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "rule" TEXT NOT NULL REFERENCES emergency_rules (id) ON DELETE CASCADE,
  "asset" TEXT NOT NULL REFERENCES assets (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX emergency_rule_assets_by_rule_asset ON emergency_rule_assets ("rule", "asset");
CREATE INDEX emergency_rule_assets_by_asset ON emergency_rule_assets ("asset");

CREATE TABLE emergency_rule_nodes (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "rule" TEXT NOT NULL REFERENCES emergency_rules (id) ON DELETE CASCADE,
  "node" TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX emergency_rule_nodes_by_rule_node ON emergency_rule_nodes ("rule", "node");
CREATE INDEX emergency_rule_nodes_by_node ON emergency_rule_nodes ("node");

CREATE TABLE emergency_rule_system_users (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "rule" TEXT NOT NULL REFERENCES emergency_rules (id) ON DELETE CASCADE,
  "systemuser" TEXT NOT NULL REFERENCES system_users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX emergency_rule_system_users_by_rule_systemuser ON emergency_rule_system_users ("rule", "systemuser");
CREATE INDEX emergency_rule_system_users_by_systemuser ON emergency_rule_system_users ("systemuser");

CREATE TABLE emergency_accesses (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "user" TEXT NOT NULL COLLATE NOCASE,
  "user_id" TEXT NOT NULL COLLATE NOCASE,
  "rule" TEXT NOT NULL COLLATE NOCASE,
  "rule_id" TEXT NOT NULL COLLATE NOCASE,
  "reason" TEXT NOT NULL COLLATE NOCASE,
  "hosts" TEXT NOT NULL COLLATE NOCASE,
  "system_users" TEXT NOT NULL COLLATE NOCASE,
  "remote_addr" TEXT NOT NULL COLLATE NOCASE,
  "date_start" INTEGER NOT NULL,
  "date_expired" INTEGER NOT NULL,
  "date_ended" INTEGER,
  "is_closed" INTEGER NOT NULL,
  "closed_by" TEXT NOT NULL COLLATE NOCASE,
  "date_closed" INTEGER,
  "finding" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE INDEX emergency_accesses_by_user_id ON emergency_accesses ("user_id");
CREATE INDEX emergency_accesses_by_date_expired ON emergency_accesses ("date_expired");

CREATE TABLE emergency_reviewers (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "access" TEXT NOT NULL REFERENCES emergency_accesses (id) ON DELETE CASCADE,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX emergency_reviewers_by_access_user ON emergency_reviewers ("access", "user");
CREATE INDEX emergency_reviewers_by_user ON emergency_reviewers ("user");
`;
