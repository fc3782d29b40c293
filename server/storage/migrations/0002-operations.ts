export const operations = `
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

CREATE TABLE site_messages (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "subjects" TEXT NOT NULL,
  "bodies" TEXT NOT NULL,
  "page" TEXT NOT NULL COLLATE NOCASE,
  "has_read" INTEGER NOT NULL,
  "read_at" INTEGER,
  "sender" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL
) STRICT;
CREATE INDEX site_messages_by_owner_has_read_date_created ON site_messages ("owner", "has_read", "date_created");

CREATE TABLE subscriptions (
  "id" TEXT NOT NULL PRIMARY KEY,
  "message_type" TEXT NOT NULL,
  "receive_backends" TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX subscriptions_by_message_type ON subscriptions ("message_type");

CREATE TABLE subscription_users (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "subscription" TEXT NOT NULL REFERENCES subscriptions (id) ON DELETE CASCADE,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX subscription_users_by_subscription_user ON subscription_users ("subscription", "user");
CREATE INDEX subscription_users_by_user ON subscription_users ("user");

CREATE TABLE subscription_groups (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "subscription" TEXT NOT NULL REFERENCES subscriptions (id) ON DELETE CASCADE,
  "usergroup" TEXT NOT NULL REFERENCES groups (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX subscription_groups_by_subscription_usergroup ON subscription_groups ("subscription", "usergroup");
CREATE INDEX subscription_groups_by_usergroup ON subscription_groups ("usergroup");

CREATE TABLE tickets (
  "id" TEXT NOT NULL PRIMARY KEY,
  "title" TEXT NOT NULL COLLATE NOCASE,
  "type" TEXT NOT NULL,
  "details" TEXT NOT NULL,
  "state" TEXT NOT NULL,
  "status" TEXT NOT NULL,
  "approval_step" INTEGER NOT NULL,
  "process_map" TEXT NOT NULL,
  "applicant" TEXT REFERENCES users (id) ON DELETE SET NULL,
  "applicant_display" TEXT NOT NULL COLLATE NOCASE,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "org_id" TEXT NOT NULL REFERENCES organisations (id) ON DELETE CASCADE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL
) STRICT;
CREATE INDEX tickets_by_status ON tickets ("status");
CREATE INDEX tickets_by_applicant ON tickets ("applicant");
CREATE INDEX tickets_by_org_id ON tickets ("org_id");

CREATE TABLE ticket_assignees (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "ticket" TEXT NOT NULL REFERENCES tickets (id) ON DELETE CASCADE,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX ticket_assignees_by_ticket_user ON ticket_assignees ("ticket", "user");
CREATE INDEX ticket_assignees_by_user ON ticket_assignees ("user");

CREATE TABLE ticket_comments (
  "id" TEXT NOT NULL PRIMARY KEY,
  "ticket" TEXT NOT NULL REFERENCES tickets (id) ON DELETE CASCADE,
  "user" TEXT REFERENCES users (id) ON DELETE SET NULL,
  "user_display" TEXT NOT NULL COLLATE NOCASE,
  "event" TEXT NOT NULL,
  "body" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL
) STRICT;
CREATE INDEX ticket_comments_by_ticket ON ticket_comments ("ticket");
CREATE INDEX ticket_comments_by_user ON ticket_comments ("user");

CREATE TABLE ticket_flows (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL REFERENCES organisations (id) ON DELETE CASCADE,
  "type" TEXT NOT NULL,
  "approval_level" INTEGER NOT NULL,
  "rules" TEXT NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX ticket_flows_by_org_id_type ON ticket_flows ("org_id", "type");

CREATE INDEX login_logs_by_ip_datetime ON login_logs ("ip", "datetime");

CREATE TABLE ftp_logs (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "user" TEXT NOT NULL COLLATE NOCASE,
  "remote_addr" TEXT NOT NULL COLLATE NOCASE,
  "asset" TEXT NOT NULL COLLATE NOCASE,
  "system_user" TEXT NOT NULL COLLATE NOCASE,
  "operate" TEXT NOT NULL,
  "filename" TEXT NOT NULL COLLATE NOCASE,
  "is_success" INTEGER NOT NULL,
  "date_start" INTEGER NOT NULL
) STRICT;
CREATE INDEX ftp_logs_by_org_id_date_start ON ftp_logs ("org_id", "date_start");
CREATE INDEX ftp_logs_by_date_start ON ftp_logs ("date_start");

CREATE TABLE sessions (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "user" TEXT NOT NULL COLLATE NOCASE,
  "asset" TEXT NOT NULL COLLATE NOCASE,
  "system_user" TEXT NOT NULL COLLATE NOCASE,
  "user_id" TEXT NOT NULL COLLATE NOCASE,
  "asset_id" TEXT NOT NULL COLLATE NOCASE,
  "system_user_id" TEXT NOT NULL COLLATE NOCASE,
  "login_from" TEXT NOT NULL,
  "remote_addr" TEXT NOT NULL COLLATE NOCASE,
  "protocol" TEXT NOT NULL,
  "is_success" INTEGER NOT NULL,
  "is_finished" INTEGER NOT NULL,
  "has_replay" INTEGER NOT NULL,
  "date_start" INTEGER NOT NULL,
  "date_end" INTEGER,
  "end_reason" TEXT,
  "terminal" TEXT NOT NULL COLLATE NOCASE,
  "command_amount" INTEGER NOT NULL
) STRICT;
CREATE INDEX sessions_by_org_id_date_start ON sessions ("org_id", "date_start");
CREATE INDEX sessions_by_date_start ON sessions ("date_start");
CREATE INDEX sessions_by_is_finished_date_start ON sessions ("is_finished", "date_start");

CREATE TABLE session_join_records (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "session" TEXT NOT NULL COLLATE NOCASE,
  "joiner_display" TEXT NOT NULL COLLATE NOCASE,
  "verify_code" TEXT NOT NULL COLLATE NOCASE,
  "reason" TEXT NOT NULL COLLATE NOCASE,
  "is_success" INTEGER NOT NULL,
  "is_finished" INTEGER NOT NULL,
  "date_joined" INTEGER NOT NULL,
  "date_left" INTEGER
) STRICT;

CREATE TABLE commands (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "user" TEXT NOT NULL COLLATE NOCASE,
  "asset" TEXT NOT NULL COLLATE NOCASE,
  "system_user" TEXT NOT NULL COLLATE NOCASE,
  "input" TEXT NOT NULL COLLATE NOCASE,
  "output" TEXT NOT NULL COLLATE NOCASE,
  "session" TEXT NOT NULL COLLATE NOCASE,
  "risk_level" INTEGER NOT NULL,
  "outcome" TEXT NOT NULL,
  "timestamp" INTEGER NOT NULL
) STRICT;
CREATE INDEX commands_by_org_id_timestamp ON commands ("org_id", "timestamp");
CREATE INDEX commands_by_timestamp ON commands ("timestamp");
CREATE INDEX commands_by_session_timestamp ON commands ("session", "timestamp");
CREATE INDEX commands_by_user_timestamp ON commands ("user", "timestamp");
CREATE INDEX commands_by_asset_timestamp ON commands ("asset", "timestamp");

CREATE TABLE replay_storages (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "type" TEXT NOT NULL,
  "meta" TEXT NOT NULL,
  "keys" TEXT,
  "is_default" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX replay_storages_by_name ON replay_storages ("name");

CREATE TABLE command_storages (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "type" TEXT NOT NULL,
  "meta" TEXT NOT NULL,
  "keys" TEXT,
  "is_default" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX command_storages_by_name ON command_storages ("name");

CREATE TABLE terminals (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "type" TEXT NOT NULL,
  "remote_addr" TEXT NOT NULL COLLATE NOCASE,
  "http_port" INTEGER NOT NULL,
  "ssh_port" INTEGER NOT NULL,
  "command_storage" TEXT NOT NULL REFERENCES command_storages (id) ON DELETE NO ACTION,
  "replay_storage" TEXT NOT NULL REFERENCES replay_storages (id) ON DELETE NO ACTION,
  "is_accepted" INTEGER NOT NULL,
  "date_created" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE INDEX terminals_by_command_storage ON terminals ("command_storage");
CREATE INDEX terminals_by_replay_storage ON terminals ("replay_storage");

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

-- Accounts from before automatic push count as pushed, so that an upgrade changes no host.
INSERT INTO automatic_pushes (id, org_id, account, revision)
SELECT accounts.id, accounts.org_id, accounts.id, system_users.date_updated
FROM accounts JOIN system_users ON system_users.id = accounts.systemuser WHERE system_users.auto_push;
`;
