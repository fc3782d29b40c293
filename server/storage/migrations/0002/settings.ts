export default `
CREATE TABLE brand_images (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "type" TEXT NOT NULL COLLATE NOCASE,
  "base64" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX brand_images_by_name ON brand_images ("name");

ALTER TABLE sign_ins ADD COLUMN "backend" TEXT NOT NULL DEFAULT '';

CREATE TABLE held_logins (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "holder" TEXT NOT NULL COLLATE NOCASE,
  "address" TEXT NOT NULL COLLATE NOCASE,
  "ticket" TEXT NOT NULL COLLATE NOCASE,
  "date_expired" INTEGER NOT NULL
) STRICT;
CREATE INDEX held_logins_by_owner ON held_logins ("owner");

CREATE TABLE open_id_accounts (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "issuer" TEXT NOT NULL COLLATE NOCASE,
  "subject" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX open_id_accounts_by_issuer_subject ON open_id_accounts ("issuer", "subject");
CREATE INDEX open_id_accounts_by_owner ON open_id_accounts ("owner");

CREATE TABLE password_links (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "stamp" TEXT NOT NULL COLLATE NOCASE,
  "date_expired" INTEGER NOT NULL
) STRICT;
CREATE INDEX password_links_by_owner ON password_links ("owner");

CREATE TABLE cloud_accounts (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "provider" TEXT NOT NULL,
  "attrs" TEXT NOT NULL,
  "attrs_secrets" TEXT,
  "validity" INTEGER,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX cloud_accounts_by_org_id_name ON cloud_accounts ("org_id", "name");

CREATE TABLE sync_tasks (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "account" TEXT NOT NULL REFERENCES cloud_accounts (id) ON DELETE NO ACTION,
  "regions" TEXT NOT NULL,
  "hostname_strategy" TEXT NOT NULL,
  "node" TEXT REFERENCES nodes (id) ON DELETE SET NULL,
  "unix_admin_user" TEXT REFERENCES system_users (id) ON DELETE SET NULL,
  "windows_admin_user" TEXT REFERENCES system_users (id) ON DELETE SET NULL,
  "protocols" TEXT NOT NULL,
  "ip_network_segment_group" TEXT NOT NULL,
  "is_always_update" INTEGER NOT NULL,
  "is_periodic" INTEGER NOT NULL,
  "crontab" TEXT COLLATE NOCASE,
  "interval" INTEGER,
  "date_scheduled" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_last_sync" INTEGER,
  "date_created" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX sync_tasks_by_org_id_name ON sync_tasks ("org_id", "name");
CREATE INDEX sync_tasks_by_account ON sync_tasks ("account");
CREATE INDEX sync_tasks_by_node ON sync_tasks ("node");
CREATE INDEX sync_tasks_by_unix_admin_user ON sync_tasks ("unix_admin_user");
CREATE INDEX sync_tasks_by_windows_admin_user ON sync_tasks ("windows_admin_user");

CREATE TABLE sync_runs (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "task" TEXT NOT NULL REFERENCES sync_tasks (id) ON DELETE CASCADE,
  "date_sync" INTEGER NOT NULL,
  "status" TEXT NOT NULL,
  "summary" TEXT NOT NULL
) STRICT;
CREATE INDEX sync_runs_by_task ON sync_runs ("task");

CREATE TABLE cloud_instances (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "task" TEXT NOT NULL REFERENCES sync_tasks (id) ON DELETE CASCADE,
  "date_sync" INTEGER NOT NULL,
  "instance_id" TEXT NOT NULL COLLATE NOCASE,
  "region" TEXT NOT NULL COLLATE NOCASE,
  "account" TEXT NOT NULL COLLATE NOCASE,
  "asset" TEXT REFERENCES assets (id) ON DELETE SET NULL,
  "status" TEXT NOT NULL
) STRICT;
CREATE INDEX cloud_instances_by_instance_id_task ON cloud_instances ("instance_id", "task");
CREATE INDEX cloud_instances_by_task ON cloud_instances ("task");
CREATE INDEX cloud_instances_by_asset ON cloud_instances ("asset");
`;
