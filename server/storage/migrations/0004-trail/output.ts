export const output = `
CREATE TABLE output_blocks (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "session" TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
  "event" INTEGER NOT NULL,
  "skip" INTEGER NOT NULL,
  "columns" INTEGER NOT NULL,
  "end" INTEGER NOT NULL,
  "is_last" INTEGER NOT NULL,
  "earliest" INTEGER NOT NULL,
  "latest" INTEGER NOT NULL
) STRICT;
CREATE INDEX output_blocks_by_session ON output_blocks ("session");
ALTER TABLE sessions ADD COLUMN "allowed_by" TEXT NOT NULL DEFAULT '{}';
`;
