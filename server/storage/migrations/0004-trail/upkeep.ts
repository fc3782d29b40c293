export const upkeep = `
CREATE TABLE backups (
  "id" TEXT NOT NULL PRIMARY KEY,
  "folder" TEXT NOT NULL COLLATE NOCASE,
  "file" TEXT NOT NULL COLLATE NOCASE,
  "state" TEXT NOT NULL,
  "is_scheduled" INTEGER NOT NULL,
  "size" INTEGER NOT NULL,
  "error" TEXT NOT NULL COLLATE NOCASE,
  "date_start" INTEGER NOT NULL,
  "date_finished" INTEGER
) STRICT;

CREATE TABLE metrics_tokens (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "digest" TEXT NOT NULL COLLATE NOCASE,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX metrics_tokens_by_name ON metrics_tokens ("name");
`;
