export default `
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
`;
