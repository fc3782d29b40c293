export const initial = `
CREATE TABLE key_check ("sealed" TEXT NOT NULL) STRICT;

CREATE TABLE selections (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "resources" TEXT NOT NULL,
  "date_expired" INTEGER NOT NULL
) STRICT;
CREATE INDEX selections_by_date_expired ON selections ("date_expired");
CREATE INDEX selections_by_owner ON selections ("owner");

CREATE TABLE settings (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "json" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX settings_by_name ON settings ("name");

CREATE TABLE organisations (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX organisations_by_name ON organisations ("name");

CREATE TABLE users (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "email" TEXT NOT NULL COLLATE NOCASE,
  "password_hashes" TEXT NOT NULL,
  "need_update_password" INTEGER NOT NULL,
  "public_key" TEXT,
  "mfa_level" INTEGER NOT NULL,
  "otp_secret" TEXT,
  "otp_last_step" INTEGER NOT NULL,
  "source" TEXT NOT NULL,
  "role" TEXT NOT NULL,
  "is_active" INTEGER NOT NULL,
  "is_first_login" INTEGER NOT NULL,
  "receive_backends" TEXT NOT NULL,
  "wechat" TEXT NOT NULL COLLATE NOCASE,
  "phone" TEXT COLLATE NOCASE,
  "wecom_id" TEXT COLLATE NOCASE,
  "dingtalk_id" TEXT COLLATE NOCASE,
  "feishu_id" TEXT COLLATE NOCASE,
  "comment" TEXT COLLATE NOCASE,
  "date_expired" INTEGER NOT NULL,
  "date_joined" INTEGER NOT NULL,
  "date_password_last_updated" INTEGER NOT NULL,
  "last_login" INTEGER,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX users_by_username ON users ("username");
CREATE UNIQUE INDEX users_by_email ON users ("email");
CREATE INDEX users_by_name ON users ("name");

CREATE TABLE organisation_members (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org" TEXT NOT NULL REFERENCES organisations (id) ON DELETE CASCADE,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "role" TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX organisation_members_by_org_user_role ON organisation_members ("org", "user", "role");
CREATE INDEX organisation_members_by_user ON organisation_members ("user");

CREATE TABLE groups (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX groups_by_org_id_name ON groups ("org_id", "name");

CREATE TABLE group_members (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "usergroup" TEXT NOT NULL REFERENCES groups (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX group_members_by_user_usergroup ON group_members ("user", "usergroup");
CREATE INDEX group_members_by_usergroup ON group_members ("usergroup");

CREATE TABLE access_keys (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "secret" TEXT,
  "is_active" INTEGER NOT NULL,
  "date_created" INTEGER NOT NULL
) STRICT;
CREATE INDEX access_keys_by_owner ON access_keys ("owner");

CREATE TABLE login_rules (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "priority" INTEGER NOT NULL,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "rules" TEXT NOT NULL,
  "action" TEXT NOT NULL,
  "is_active" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE INDEX login_rules_by_user ON login_rules ("user");

CREATE TABLE login_rule_reviewers (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "rule" TEXT NOT NULL REFERENCES login_rules (id) ON DELETE CASCADE,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX login_rule_reviewers_by_rule_user ON login_rule_reviewers ("rule", "user");
CREATE INDEX login_rule_reviewers_by_user ON login_rule_reviewers ("user");

CREATE TABLE sign_ins (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "kind" TEXT NOT NULL,
  "csrf_token" TEXT NOT NULL COLLATE NOCASE,
  "passed_mfa" INTEGER NOT NULL,
  "date_mfa_verified" INTEGER,
  "offered_otp_secret" TEXT,
  "date_expired" INTEGER NOT NULL
) STRICT;
CREATE INDEX sign_ins_by_date_expired ON sign_ins ("date_expired");
CREATE INDEX sign_ins_by_owner ON sign_ins ("owner");

CREATE TABLE login_failures (
  "id" TEXT NOT NULL PRIMARY KEY,
  "kind" TEXT NOT NULL,
  "subject" TEXT NOT NULL COLLATE NOCASE,
  "failures" INTEGER NOT NULL,
  "date_expired" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX login_failures_by_kind_subject ON login_failures ("kind", "subject");
CREATE INDEX login_failures_by_date_expired ON login_failures ("date_expired");

CREATE TABLE platforms (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "base" TEXT NOT NULL,
  "charset" TEXT NOT NULL,
  "internal" INTEGER NOT NULL,
  "meta" TEXT NOT NULL,
  "comment" TEXT COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX platforms_by_name ON platforms ("name");

CREATE TABLE nodes (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "key" TEXT NOT NULL COLLATE NOCASE,
  "value" TEXT NOT NULL COLLATE NOCASE,
  "full_value" TEXT NOT NULL COLLATE NOCASE,
  "parent_key" TEXT NOT NULL COLLATE NOCASE,
  "prefix" TEXT NOT NULL COLLATE NOCASE,
  "last_child_number" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX nodes_by_org_id_parent_key_value ON nodes ("org_id", "parent_key", "value");
CREATE INDEX nodes_by_prefix ON nodes ("prefix");
CREATE INDEX nodes_by_key ON nodes ("key");
CREATE INDEX nodes_by_parent_key ON nodes ("parent_key");
CREATE INDEX nodes_by_org_id_full_value ON nodes ("org_id", "full_value");

CREATE TABLE domains (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX domains_by_org_id_name ON domains ("org_id", "name");

CREATE TABLE gateways (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "ip" TEXT NOT NULL COLLATE NOCASE,
  "port" INTEGER NOT NULL,
  "protocol" TEXT NOT NULL,
  "domain" TEXT NOT NULL REFERENCES domains (id) ON DELETE CASCADE,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "password" TEXT,
  "private_key" TEXT,
  "public_key" TEXT,
  "key_passphrase" TEXT,
  "key_fingerprint" TEXT NOT NULL COLLATE NOCASE,
  "is_active" INTEGER NOT NULL,
  "is_connective" INTEGER NOT NULL,
  "comment" TEXT COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX gateways_by_org_id_name ON gateways ("org_id", "name");
CREATE INDEX gateways_by_domain ON gateways ("domain");

CREATE TABLE system_users (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "username_same_with_user" INTEGER NOT NULL,
  "type" TEXT NOT NULL,
  "protocol" TEXT NOT NULL,
  "login_mode" TEXT NOT NULL,
  "password" TEXT,
  "private_key" TEXT,
  "public_key" TEXT,
  "key_passphrase" TEXT,
  "key_fingerprint" TEXT NOT NULL COLLATE NOCASE,
  "token" TEXT,
  "auto_push" INTEGER NOT NULL,
  "priority" INTEGER NOT NULL,
  "sudo" TEXT NOT NULL COLLATE NOCASE,
  "shell" TEXT NOT NULL COLLATE NOCASE,
  "sftp_root" TEXT NOT NULL COLLATE NOCASE,
  "home" TEXT NOT NULL COLLATE NOCASE,
  "system_groups" TEXT NOT NULL COLLATE NOCASE,
  "ad_domain" TEXT NOT NULL COLLATE NOCASE,
  "su_enabled" INTEGER NOT NULL,
  "su_from" TEXT REFERENCES system_users (id) ON DELETE SET NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX system_users_by_org_id_name ON system_users ("org_id", "name");
CREATE INDEX system_users_by_su_from ON system_users ("su_from");

CREATE TABLE system_user_nodes (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "systemuser" TEXT NOT NULL REFERENCES system_users (id) ON DELETE CASCADE,
  "node" TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX system_user_nodes_by_systemuser_node ON system_user_nodes ("systemuser", "node");
CREATE INDEX system_user_nodes_by_node ON system_user_nodes ("node");

CREATE TABLE assets (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "hostname" TEXT NOT NULL COLLATE NOCASE,
  "ip" TEXT NOT NULL COLLATE NOCASE,
  "platform" INTEGER NOT NULL REFERENCES platforms (id) ON DELETE NO ACTION,
  "protocols" TEXT NOT NULL,
  "port" INTEGER NOT NULL,
  "is_active" INTEGER NOT NULL,
  "public_ip" TEXT COLLATE NOCASE,
  "number" TEXT COLLATE NOCASE,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "vendor" TEXT COLLATE NOCASE,
  "model" TEXT COLLATE NOCASE,
  "sn" TEXT COLLATE NOCASE,
  "cpu_model" TEXT COLLATE NOCASE,
  "cpu_count" INTEGER,
  "cpu_cores" INTEGER,
  "cpu_vcpus" INTEGER,
  "memory" TEXT COLLATE NOCASE,
  "disk_total" TEXT COLLATE NOCASE,
  "disk_info" TEXT COLLATE NOCASE,
  "os" TEXT COLLATE NOCASE,
  "os_version" TEXT COLLATE NOCASE,
  "os_arch" TEXT COLLATE NOCASE,
  "hostname_raw" TEXT COLLATE NOCASE,
  "domain" TEXT REFERENCES domains (id) ON DELETE SET NULL,
  "admin_user" TEXT REFERENCES system_users (id) ON DELETE SET NULL,
  "connectivity" TEXT NOT NULL,
  "date_verified" INTEGER,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX assets_by_org_id_hostname ON assets ("org_id", "hostname");
CREATE INDEX assets_by_org_id_ip ON assets ("org_id", "ip");
CREATE INDEX assets_by_platform ON assets ("platform");
CREATE INDEX assets_by_domain ON assets ("domain");
CREATE INDEX assets_by_admin_user ON assets ("admin_user");

CREATE TABLE node_assets (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "asset" TEXT NOT NULL REFERENCES assets (id) ON DELETE CASCADE,
  "node" TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX node_assets_by_asset_node ON node_assets ("asset", "node");
CREATE INDEX node_assets_by_node_asset ON node_assets ("node", "asset");

CREATE TABLE labels (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "value" TEXT NOT NULL COLLATE NOCASE,
  "category" TEXT NOT NULL,
  "is_active" INTEGER NOT NULL,
  "comment" TEXT COLLATE NOCASE,
  "date_created" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX labels_by_org_id_name_value ON labels ("org_id", "name", "value");

CREATE TABLE label_assets (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "asset" TEXT NOT NULL REFERENCES assets (id) ON DELETE CASCADE,
  "label" TEXT NOT NULL REFERENCES labels (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX label_assets_by_asset_label ON label_assets ("asset", "label");
CREATE INDEX label_assets_by_label ON label_assets ("label");

CREATE TABLE command_filters (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "is_active" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX command_filters_by_org_id_name ON command_filters ("org_id", "name");

CREATE TABLE command_rules (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "filter" TEXT NOT NULL REFERENCES command_filters (id) ON DELETE CASCADE,
  "type" TEXT NOT NULL,
  "content" TEXT NOT NULL COLLATE NOCASE,
  "priority" INTEGER NOT NULL,
  "action" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE INDEX command_rules_by_filter ON command_rules ("filter");

CREATE TABLE system_user_filters (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "systemuser" TEXT NOT NULL REFERENCES system_users (id) ON DELETE CASCADE,
  "filter" TEXT NOT NULL REFERENCES command_filters (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX system_user_filters_by_systemuser_filter ON system_user_filters ("systemuser", "filter");
CREATE INDEX system_user_filters_by_filter ON system_user_filters ("filter");

CREATE TABLE command_rule_reviewers (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "rule" TEXT NOT NULL REFERENCES command_rules (id) ON DELETE CASCADE,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX command_rule_reviewers_by_rule_user ON command_rule_reviewers ("rule", "user");
CREATE INDEX command_rule_reviewers_by_user ON command_rule_reviewers ("user");

CREATE TABLE accounts (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "asset" TEXT NOT NULL REFERENCES assets (id) ON DELETE CASCADE,
  "systemuser" TEXT NOT NULL REFERENCES system_users (id) ON DELETE CASCADE,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "password" TEXT,
  "private_key" TEXT,
  "public_key" TEXT,
  "key_passphrase" TEXT,
  "key_fingerprint" TEXT NOT NULL COLLATE NOCASE,
  "version" INTEGER NOT NULL,
  "connectivity" TEXT NOT NULL,
  "date_verified" INTEGER,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX accounts_by_asset_systemuser ON accounts ("asset", "systemuser");
CREATE INDEX accounts_by_systemuser ON accounts ("systemuser");

CREATE TABLE applications (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "category" TEXT NOT NULL,
  "type" TEXT NOT NULL,
  "attrs" TEXT NOT NULL,
  "attrs_password" TEXT,
  "domain" TEXT REFERENCES domains (id) ON DELETE SET NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX applications_by_org_id_name ON applications ("org_id", "name");
CREATE INDEX applications_by_domain ON applications ("domain");

CREATE TABLE application_accounts (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "app" TEXT NOT NULL REFERENCES applications (id) ON DELETE CASCADE,
  "systemuser" TEXT NOT NULL REFERENCES system_users (id) ON DELETE CASCADE,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "password" TEXT,
  "private_key" TEXT,
  "version" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX application_accounts_by_app_systemuser ON application_accounts ("app", "systemuser");
CREATE INDEX application_accounts_by_systemuser ON application_accounts ("systemuser");

CREATE TABLE asset_permissions (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "is_active" INTEGER NOT NULL,
  "date_start" INTEGER NOT NULL,
  "date_expired" INTEGER NOT NULL,
  "from_ticket" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "actions" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX asset_permissions_by_org_id_name ON asset_permissions ("org_id", "name");

CREATE TABLE asset_permission_users (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "assetpermission" TEXT NOT NULL REFERENCES asset_permissions (id) ON DELETE CASCADE,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX asset_permission_users_by_assetpermission_user ON asset_permission_users ("assetpermission", "user");
CREATE INDEX asset_permission_users_by_user ON asset_permission_users ("user");

CREATE TABLE asset_permission_groups (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "assetpermission" TEXT NOT NULL REFERENCES asset_permissions (id) ON DELETE CASCADE,
  "usergroup" TEXT NOT NULL REFERENCES groups (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX asset_permission_groups_by_assetpermission_usergroup ON asset_permission_groups ("assetpermission", "usergroup");
CREATE INDEX asset_permission_groups_by_usergroup ON asset_permission_groups ("usergroup");

CREATE TABLE asset_permission_assets (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "assetpermission" TEXT NOT NULL REFERENCES asset_permissions (id) ON DELETE CASCADE,
  "asset" TEXT NOT NULL REFERENCES assets (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX asset_permission_assets_by_assetpermission_asset ON asset_permission_assets ("assetpermission", "asset");
CREATE INDEX asset_permission_assets_by_asset ON asset_permission_assets ("asset");

CREATE TABLE asset_permission_nodes (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "assetpermission" TEXT NOT NULL REFERENCES asset_permissions (id) ON DELETE CASCADE,
  "node" TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX asset_permission_nodes_by_assetpermission_node ON asset_permission_nodes ("assetpermission", "node");
CREATE INDEX asset_permission_nodes_by_node ON asset_permission_nodes ("node");

CREATE TABLE asset_permission_system_users (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "assetpermission" TEXT NOT NULL REFERENCES asset_permissions (id) ON DELETE CASCADE,
  "systemuser" TEXT NOT NULL REFERENCES system_users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX asset_permission_system_users_by_assetpermission_systemuser ON asset_permission_system_users ("assetpermission", "systemuser");
CREATE INDEX asset_permission_system_users_by_systemuser ON asset_permission_system_users ("systemuser");

CREATE TABLE favourites (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "asset" TEXT NOT NULL REFERENCES assets (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX favourites_by_owner_asset ON favourites ("owner", "asset");
CREATE INDEX favourites_by_asset ON favourites ("asset");

CREATE TABLE application_permissions (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "is_active" INTEGER NOT NULL,
  "date_start" INTEGER NOT NULL,
  "date_expired" INTEGER NOT NULL,
  "from_ticket" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "category" TEXT NOT NULL,
  "type" TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX application_permissions_by_org_id_name ON application_permissions ("org_id", "name");

CREATE TABLE application_permission_users (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "applicationpermission" TEXT NOT NULL REFERENCES application_permissions (id) ON DELETE CASCADE,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX application_permission_users_by_applicationpermission_user ON application_permission_users ("applicationpermission", "user");
CREATE INDEX application_permission_users_by_user ON application_permission_users ("user");

CREATE TABLE application_permission_groups (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "applicationpermission" TEXT NOT NULL REFERENCES application_permissions (id) ON DELETE CASCADE,
  "usergroup" TEXT NOT NULL REFERENCES groups (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX application_permission_groups_by_applicationpermission_usergroup ON application_permission_groups ("applicationpermission", "usergroup");
CREATE INDEX application_permission_groups_by_usergroup ON application_permission_groups ("usergroup");

CREATE TABLE application_permission_applications (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "applicationpermission" TEXT NOT NULL REFERENCES application_permissions (id) ON DELETE CASCADE,
  "application" TEXT NOT NULL REFERENCES applications (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX application_permission_applications_by_applicationpermission_application ON application_permission_applications ("applicationpermission", "application");
CREATE INDEX application_permission_applications_by_application ON application_permission_applications ("application");

CREATE TABLE application_permission_system_users (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "applicationpermission" TEXT NOT NULL REFERENCES application_permissions (id) ON DELETE CASCADE,
  "systemuser" TEXT NOT NULL REFERENCES system_users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX application_permission_system_users_by_applicationpermission_systemuser ON application_permission_system_users ("applicationpermission", "systemuser");
CREATE INDEX application_permission_system_users_by_systemuser ON application_permission_system_users ("systemuser");

CREATE TABLE asset_login_rules (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "priority" INTEGER NOT NULL,
  "users" TEXT NOT NULL,
  "assets" TEXT NOT NULL,
  "system_users" TEXT NOT NULL,
  "action" TEXT NOT NULL,
  "is_active" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX asset_login_rules_by_org_id_name ON asset_login_rules ("org_id", "name");

CREATE TABLE asset_login_rule_reviewers (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "rule" TEXT NOT NULL REFERENCES asset_login_rules (id) ON DELETE CASCADE,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX asset_login_rule_reviewers_by_rule_user ON asset_login_rule_reviewers ("rule", "user");
CREATE INDEX asset_login_rule_reviewers_by_user ON asset_login_rule_reviewers ("user");

CREATE TABLE login_logs (
  "id" TEXT NOT NULL PRIMARY KEY,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "type" TEXT NOT NULL,
  "ip" TEXT NOT NULL COLLATE NOCASE,
  "city" TEXT NOT NULL COLLATE NOCASE,
  "user_agent" TEXT NOT NULL COLLATE NOCASE,
  "mfa" INTEGER NOT NULL,
  "reason" TEXT NOT NULL COLLATE NOCASE,
  "backend" TEXT NOT NULL COLLATE NOCASE,
  "status" INTEGER NOT NULL,
  "datetime" INTEGER NOT NULL
) STRICT;
CREATE INDEX login_logs_by_datetime ON login_logs ("datetime");
CREATE INDEX login_logs_by_username_datetime ON login_logs ("username", "datetime");

CREATE TABLE operation_logs (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "user" TEXT NOT NULL COLLATE NOCASE,
  "action" TEXT NOT NULL,
  "resource_type" TEXT NOT NULL COLLATE NOCASE,
  "resource" TEXT NOT NULL COLLATE NOCASE,
  "resource_id" TEXT NOT NULL COLLATE NOCASE,
  "remote_addr" TEXT NOT NULL COLLATE NOCASE,
  "changes" TEXT NOT NULL,
  "datetime" INTEGER NOT NULL
) STRICT;
CREATE INDEX operation_logs_by_org_id_datetime ON operation_logs ("org_id", "datetime");
CREATE INDEX operation_logs_by_datetime ON operation_logs ("datetime");

CREATE TABLE password_change_logs (
  "id" TEXT NOT NULL PRIMARY KEY,
  "user" TEXT NOT NULL COLLATE NOCASE,
  "user_id" TEXT NOT NULL COLLATE NOCASE,
  "change_by" TEXT NOT NULL COLLATE NOCASE,
  "remote_addr" TEXT NOT NULL COLLATE NOCASE,
  "datetime" INTEGER NOT NULL
) STRICT;
CREATE INDEX password_change_logs_by_datetime ON password_change_logs ("datetime");
`;
