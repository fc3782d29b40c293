export default `
CREATE TABLE queued_jobs (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "lane" TEXT NOT NULL,
  "state" TEXT NOT NULL,
  "starter" TEXT NOT NULL COLLATE NOCASE,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_start" INTEGER,
  "date_finished" INTEGER
) STRICT;
CREATE INDEX queued_jobs_by_state ON queued_jobs ("state");
CREATE INDEX queued_jobs_by_date_created ON queued_jobs ("date_created");

CREATE TABLE tasks (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "subject" TEXT NOT NULL COLLATE NOCASE,
  "interval" INTEGER,
  "crontab" TEXT COLLATE NOCASE,
  "is_periodic" INTEGER NOT NULL,
  "is_deleted" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX tasks_by_org_id_subject ON tasks ("org_id", "subject");

CREATE TABLE task_versions (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "task" TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
  "kind" TEXT NOT NULL,
  "targets" TEXT NOT NULL,
  "run_as" TEXT COLLATE NOCASE,
  "run_as_admin" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL
) STRICT;
CREATE INDEX task_versions_by_task ON task_versions ("task");

CREATE TABLE task_executions (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "task" TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
  "adhoc" TEXT NOT NULL REFERENCES task_versions (id) ON DELETE CASCADE,
  "hosts_amount" INTEGER NOT NULL,
  "is_finished" INTEGER NOT NULL,
  "is_success" INTEGER NOT NULL,
  "last_success" TEXT NOT NULL,
  "last_failure" TEXT NOT NULL,
  "date_start" INTEGER NOT NULL,
  "date_finished" INTEGER
) STRICT;
CREATE INDEX task_executions_by_task_date_start ON task_executions ("task", "date_start");
CREATE INDEX task_executions_by_adhoc ON task_executions ("adhoc");

CREATE TABLE batch_command_logs (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "command" TEXT NOT NULL COLLATE NOCASE,
  "run_as" TEXT NOT NULL COLLATE NOCASE,
  "run_as_name" TEXT NOT NULL COLLATE NOCASE,
  "run_as_username" TEXT NOT NULL COLLATE NOCASE,
  "user" TEXT NOT NULL COLLATE NOCASE,
  "user_name" TEXT NOT NULL COLLATE NOCASE,
  "user_username" TEXT NOT NULL COLLATE NOCASE,
  "result" TEXT NOT NULL,
  "is_finished" INTEGER NOT NULL,
  "is_success" INTEGER NOT NULL,
  "date_created" INTEGER NOT NULL,
  "date_start" INTEGER NOT NULL,
  "date_finished" INTEGER
) STRICT;
CREATE INDEX batch_command_logs_by_org_id_date_start ON batch_command_logs ("org_id", "date_start");
CREATE INDEX batch_command_logs_by_user ON batch_command_logs ("user");

CREATE TABLE batch_command_hosts (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "commandexecution" TEXT NOT NULL REFERENCES batch_command_logs (id) ON DELETE CASCADE,
  "asset" TEXT NOT NULL COLLATE NOCASE,
  "asset_display" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE INDEX batch_command_hosts_by_commandexecution ON batch_command_hosts ("commandexecution");

CREATE TABLE gathered_users (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "asset" TEXT NOT NULL REFERENCES assets (id) ON DELETE CASCADE,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "present" INTEGER NOT NULL,
  "date_last_login" INTEGER,
  "ip_last_login" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL
) STRICT;
CREATE INDEX gathered_users_by_asset ON gathered_users ("asset");

CREATE TABLE host_keys (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "address" TEXT NOT NULL COLLATE NOCASE,
  "port" INTEGER NOT NULL,
  "domain" TEXT REFERENCES domains (id) ON DELETE CASCADE,
  "key_type" TEXT NOT NULL COLLATE NOCASE,
  "fingerprint" TEXT NOT NULL COLLATE NOCASE,
  "offered_type" TEXT NOT NULL COLLATE NOCASE,
  "offered_fingerprint" TEXT NOT NULL COLLATE NOCASE,
  "date_offered" INTEGER,
  "date_created" INTEGER NOT NULL
) STRICT;
CREATE INDEX host_keys_by_org_id_address ON host_keys ("org_id", "address");
CREATE INDEX host_keys_by_domain ON host_keys ("domain");

CREATE TABLE unconfirmed_secrets (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "asset" TEXT REFERENCES assets (id) ON DELETE CASCADE,
  "app" TEXT REFERENCES applications (id) ON DELETE CASCADE,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "password" TEXT,
  "private_key" TEXT,
  "key_passphrase" TEXT,
  "date_created" INTEGER NOT NULL
) STRICT;
CREATE INDEX unconfirmed_secrets_by_asset ON unconfirmed_secrets ("asset");
CREATE INDEX unconfirmed_secrets_by_app ON unconfirmed_secrets ("app");
`;
