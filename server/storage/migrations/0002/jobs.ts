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
CREATE INDEX task_executions_by_date_finished ON task_executions ("date_finished");
CREATE INDEX task_executions_by_adhoc ON task_executions ("adhoc");

CREATE TABLE automatic_pushes (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "account" TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
  "revision" INTEGER NOT NULL
) STRICT;
CREATE INDEX automatic_pushes_by_account ON automatic_pushes ("account");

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
CREATE INDEX batch_command_logs_by_date_finished ON batch_command_logs ("date_finished");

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

CREATE TABLE gathering_tasks (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "is_periodic" INTEGER NOT NULL,
  "crontab" TEXT COLLATE NOCASE,
  "interval" INTEGER,
  "date_scheduled" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_last_sync" INTEGER,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX gathering_tasks_by_org_id_name ON gathering_tasks ("org_id", "name");

CREATE TABLE gathering_task_nodes (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "task" TEXT NOT NULL REFERENCES gathering_tasks (id) ON DELETE CASCADE,
  "node" TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX gathering_task_nodes_by_task_node ON gathering_task_nodes ("task", "node");
CREATE INDEX gathering_task_nodes_by_node ON gathering_task_nodes ("node");

CREATE TABLE gathering_executions (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "task" TEXT NOT NULL REFERENCES gathering_tasks (id) ON DELETE CASCADE,
  "success" INTEGER NOT NULL,
  "date_start" INTEGER NOT NULL,
  "date_finished" INTEGER
) STRICT;
CREATE INDEX gathering_executions_by_task ON gathering_executions ("task");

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

CREATE TABLE asset_plans (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "password_strategy" TEXT NOT NULL,
  "password" TEXT,
  "shared_password" TEXT,
  "is_periodic" INTEGER NOT NULL,
  "crontab" TEXT COLLATE NOCASE,
  "interval" INTEGER,
  "date_scheduled" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "is_password" INTEGER NOT NULL,
  "password_rules" TEXT NOT NULL,
  "is_ssh_key" INTEGER NOT NULL,
  "ssh_key_strategy" TEXT NOT NULL,
  "private_key" TEXT
) STRICT;
CREATE UNIQUE INDEX asset_plans_by_org_id_name ON asset_plans ("org_id", "name");

CREATE TABLE app_plans (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "password_strategy" TEXT NOT NULL,
  "password" TEXT,
  "shared_password" TEXT,
  "is_periodic" INTEGER NOT NULL,
  "crontab" TEXT COLLATE NOCASE,
  "interval" INTEGER,
  "date_scheduled" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "category" TEXT NOT NULL,
  "type" TEXT NOT NULL,
  "password_rules" TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX app_plans_by_org_id_name ON app_plans ("org_id", "name");

CREATE TABLE asset_plan_assets (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "plan" TEXT NOT NULL REFERENCES asset_plans (id) ON DELETE CASCADE,
  "asset" TEXT NOT NULL REFERENCES assets (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX asset_plan_assets_by_plan_asset ON asset_plan_assets ("plan", "asset");
CREATE INDEX asset_plan_assets_by_asset ON asset_plan_assets ("asset");

CREATE TABLE asset_plan_nodes (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "plan" TEXT NOT NULL REFERENCES asset_plans (id) ON DELETE CASCADE,
  "node" TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX asset_plan_nodes_by_plan_node ON asset_plan_nodes ("plan", "node");
CREATE INDEX asset_plan_nodes_by_node ON asset_plan_nodes ("node");

CREATE TABLE app_plan_apps (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "plan" TEXT NOT NULL REFERENCES app_plans (id) ON DELETE CASCADE,
  "app" TEXT NOT NULL REFERENCES applications (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX app_plan_apps_by_plan_app ON app_plan_apps ("plan", "app");
CREATE INDEX app_plan_apps_by_app ON app_plan_apps ("app");

CREATE TABLE app_plan_users (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "plan" TEXT NOT NULL REFERENCES app_plans (id) ON DELETE CASCADE,
  "systemuser" TEXT NOT NULL REFERENCES system_users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX app_plan_users_by_plan_systemuser ON app_plan_users ("plan", "systemuser");
CREATE INDEX app_plan_users_by_systemuser ON app_plan_users ("systemuser");

CREATE TABLE plan_executions (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "kind" TEXT NOT NULL,
  "plan" TEXT NOT NULL COLLATE NOCASE,
  "trigger" TEXT NOT NULL,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "password_strategy" TEXT NOT NULL,
  "assets_amount" INTEGER NOT NULL,
  "nodes_amount" INTEGER NOT NULL,
  "apps_display" TEXT NOT NULL,
  "system_users_display" TEXT NOT NULL,
  "date_start" INTEGER NOT NULL,
  "date_finished" INTEGER
) STRICT;
CREATE INDEX plan_executions_by_plan_date_start ON plan_executions ("plan", "date_start");
CREATE INDEX plan_executions_by_date_finished ON plan_executions ("date_finished");

CREATE TABLE plan_subtasks (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "execution" TEXT NOT NULL REFERENCES plan_executions (id) ON DELETE CASCADE,
  "target" TEXT NOT NULL COLLATE NOCASE,
  "target_name" TEXT NOT NULL COLLATE NOCASE,
  "system_user" TEXT NOT NULL COLLATE NOCASE,
  "system_user_display" TEXT NOT NULL COLLATE NOCASE,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "is_success" INTEGER NOT NULL,
  "reason" TEXT NOT NULL COLLATE NOCASE,
  "date_start" INTEGER,
  "date_finished" INTEGER
) STRICT;
CREATE INDEX plan_subtasks_by_execution ON plan_subtasks ("execution");
-- by hand
-- Accounts from before automatic push count as pushed, so that an upgrade changes no host.
INSERT INTO automatic_pushes (id, org_id, account, revision)
SELECT accounts.id, accounts.org_id, accounts.id, system_users.date_updated
FROM accounts JOIN system_users ON system_users.id = accounts.systemuser WHERE system_users.auto_push;
`;
