export const forwarding = `
CREATE TABLE forward_logs (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "user" TEXT NOT NULL COLLATE NOCASE,
  "remote_addr" TEXT NOT NULL COLLATE NOCASE,
  "asset" TEXT NOT NULL COLLATE NOCASE,
  "system_user" TEXT NOT NULL COLLATE NOCASE,
  "session_id" TEXT NOT NULL COLLATE NOCASE,
  "destination" TEXT NOT NULL COLLATE NOCASE,
  "is_success" INTEGER NOT NULL,
  "bytes_sent" INTEGER NOT NULL,
  "bytes_received" INTEGER NOT NULL,
  "date_start" INTEGER NOT NULL,
  "date_end" INTEGER,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "user_id" TEXT NOT NULL COLLATE NOCASE,
  "asset_id" TEXT NOT NULL COLLATE NOCASE,
  "system_user_id" TEXT NOT NULL COLLATE NOCASE,
  "org_name" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE INDEX forward_logs_by_org_id_date_start ON forward_logs ("org_id", "date_start");
CREATE INDEX forward_logs_by_date_start ON forward_logs ("date_start");
CREATE INDEX forward_logs_by_user_id_date_start ON forward_logs ("user_id", "date_start");
CREATE INDEX forward_logs_by_asset_id_date_start ON forward_logs ("asset_id", "date_start");
ALTER TABLE asset_permissions ADD COLUMN "allows_forwarding" INTEGER NOT NULL DEFAULT 0;
`;
