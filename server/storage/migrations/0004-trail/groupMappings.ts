export const groupMappings = `
CREATE TABLE group_mappings (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "source" TEXT NOT NULL,
  "outside_group" TEXT NOT NULL COLLATE NOCASE,
  "claim" TEXT NOT NULL COLLATE NOCASE,
  "group" TEXT NOT NULL REFERENCES groups (id) ON DELETE CASCADE,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE INDEX group_mappings_by_group ON group_mappings ("group");

CREATE TABLE mapped_members (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "usergroup" TEXT NOT NULL REFERENCES groups (id) ON DELETE CASCADE,
  "source" TEXT NOT NULL,
  "is_revoked" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX mapped_members_by_user_usergroup_source ON mapped_members ("user", "usergroup", "source");
CREATE INDEX mapped_members_by_usergroup ON mapped_members ("usergroup");

CREATE TABLE seen_claims (
  "id" TEXT NOT NULL PRIMARY KEY,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "claims" TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX seen_claims_by_user ON seen_claims ("user");
`;
