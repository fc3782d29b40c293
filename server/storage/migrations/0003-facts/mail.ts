export const mail = `
ALTER TABLE users ADD COLUMN "language" TEXT NOT NULL COLLATE NOCASE DEFAULT '';

CREATE TABLE waiting_mails (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "mail" TEXT,
  "inviter" TEXT NOT NULL COLLATE NOCASE,
  "attempts" INTEGER NOT NULL,
  "date_due" INTEGER NOT NULL,
  "date_expired" INTEGER NOT NULL
) STRICT;
CREATE INDEX waiting_mails_by_owner ON waiting_mails ("owner");
CREATE INDEX waiting_mails_by_date_due ON waiting_mails ("date_due");
`;
