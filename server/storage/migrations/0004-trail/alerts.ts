export const alerts = `
ALTER TABLE subscriptions ADD COLUMN "system_admins" INTEGER NOT NULL DEFAULT 0;
UPDATE subscriptions SET system_admins = 1;

CREATE TABLE alert_storms (
  "id" TEXT NOT NULL PRIMARY KEY,
  "type" TEXT NOT NULL,
  "told" TEXT NOT NULL,
  "held" INTEGER NOT NULL,
  "examples" TEXT NOT NULL,
  "date_due" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX alert_storms_by_type ON alert_storms ("type");
`;
