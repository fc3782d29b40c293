export const coreImport = `
CREATE TABLE imported_records (
  "id" TEXT NOT NULL PRIMARY KEY,
  "core" TEXT NOT NULL COLLATE NOCASE,
  "kind" TEXT NOT NULL COLLATE NOCASE,
  "core_id" TEXT NOT NULL COLLATE NOCASE,
  "local_id" TEXT NOT NULL COLLATE NOCASE,
  "given" TEXT NOT NULL,
  "stored" TEXT NOT NULL
) STRICT;
`;
