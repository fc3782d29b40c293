export const tickets = `
ALTER TABLE tickets ADD COLUMN "cause" TEXT;
ALTER TABLE tickets ADD COLUMN "rule" TEXT NOT NULL COLLATE NOCASE DEFAULT '';
ALTER TABLE tickets ADD COLUMN "needs_approver" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tickets ADD COLUMN "shows_to_admins" INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tickets_by_shows_to_admins ON tickets ("shows_to_admins");

ALTER TABLE held_logins ADD COLUMN "backend" TEXT NOT NULL DEFAULT 'Password';
ALTER TABLE held_logins ADD COLUMN "user_agent" TEXT NOT NULL COLLATE NOCASE DEFAULT '';
ALTER TABLE held_logins ADD COLUMN "failure" TEXT NOT NULL COLLATE NOCASE DEFAULT '';

CREATE TABLE approval_gaps (
  "id" TEXT NOT NULL PRIMARY KEY,
  "page" TEXT NOT NULL COLLATE NOCASE
) STRICT;
`;
