export const destinations = `
CREATE TABLE destinations (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "type" TEXT NOT NULL,
  "host" TEXT NOT NULL COLLATE NOCASE,
  "port" INTEGER NOT NULL,
  "use_tls" INTEGER NOT NULL,
  "ca_certificate" TEXT NOT NULL COLLATE NOCASE,
  "url" TEXT,
  "secret" TEXT,
  "language" TEXT NOT NULL,
  "message_types" TEXT NOT NULL,
  "is_active" INTEGER NOT NULL,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "position" INTEGER NOT NULL,
  "date_delivered" INTEGER,
  "is_failing" INTEGER NOT NULL,
  "errors" TEXT NOT NULL,
  "date_failed" INTEGER,
  "date_alerted" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX destinations_by_name ON destinations ("name");

CREATE TABLE chat_messages (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "destination" TEXT NOT NULL REFERENCES destinations (id) ON DELETE CASCADE,
  "text" TEXT NOT NULL COLLATE NOCASE,
  "refusals" INTEGER NOT NULL,
  "date_created" INTEGER NOT NULL
) STRICT;
CREATE INDEX chat_messages_by_destination ON chat_messages ("destination");
`;
