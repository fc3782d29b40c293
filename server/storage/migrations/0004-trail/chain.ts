// What is there already is sealed at the first start, by `openTrail`, since that takes the key.
export const chain = `
CREATE TABLE trail_entries (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "time" INTEGER NOT NULL,
  "kind" TEXT NOT NULL COLLATE NOCASE,
  "action" TEXT NOT NULL COLLATE NOCASE,
  "subject" TEXT NOT NULL COLLATE NOCASE,
  "place" INTEGER,
  "width" INTEGER NOT NULL,
  "dated" INTEGER NOT NULL,
  "data" TEXT NOT NULL COLLATE NOCASE,
  "digest" TEXT NOT NULL COLLATE NOCASE,
  "link" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE INDEX trail_entries_by_kind_place ON trail_entries ("kind", "place");
`;
