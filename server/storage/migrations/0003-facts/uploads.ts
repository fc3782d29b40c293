export const uploads = `
CREATE TABLE upload_drafts (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "asset" TEXT NOT NULL REFERENCES assets (id) ON DELETE CASCADE,
  "system_user" TEXT NOT NULL REFERENCES system_users (id) ON DELETE CASCADE,
  "username" TEXT NOT NULL,
  "person" TEXT NOT NULL COLLATE NOCASE,
  "path" TEXT NOT NULL,
  "attempts" INTEGER NOT NULL,
  "date_retry" INTEGER
) STRICT;
CREATE INDEX upload_drafts_by_asset ON upload_drafts ("asset");
CREATE INDEX upload_drafts_by_system_user ON upload_drafts ("system_user");
`;
