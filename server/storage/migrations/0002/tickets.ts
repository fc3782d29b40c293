export default `
CREATE TABLE site_messages (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "subjects" TEXT NOT NULL,
  "bodies" TEXT NOT NULL,
  "page" TEXT NOT NULL COLLATE NOCASE,
  "has_read" INTEGER NOT NULL,
  "read_at" INTEGER,
  "sender" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL
) STRICT;
CREATE INDEX site_messages_by_owner_has_read_date_created ON site_messages ("owner", "has_read", "date_created");

CREATE TABLE subscriptions (
  "id" TEXT NOT NULL PRIMARY KEY,
  "message_type" TEXT NOT NULL,
  "receive_backends" TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX subscriptions_by_message_type ON subscriptions ("message_type");

CREATE TABLE subscription_users (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "subscription" TEXT NOT NULL REFERENCES subscriptions (id) ON DELETE CASCADE,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX subscription_users_by_subscription_user ON subscription_users ("subscription", "user");
CREATE INDEX subscription_users_by_user ON subscription_users ("user");

CREATE TABLE subscription_groups (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "subscription" TEXT NOT NULL REFERENCES subscriptions (id) ON DELETE CASCADE,
  "usergroup" TEXT NOT NULL REFERENCES groups (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX subscription_groups_by_subscription_usergroup ON subscription_groups ("subscription", "usergroup");
CREATE INDEX subscription_groups_by_usergroup ON subscription_groups ("usergroup");

CREATE TABLE tickets (
  "id" TEXT NOT NULL PRIMARY KEY,
  "title" TEXT NOT NULL COLLATE NOCASE,
  "type" TEXT NOT NULL,
  "details" TEXT NOT NULL,
  "state" TEXT NOT NULL,
  "status" TEXT NOT NULL,
  "approval_step" INTEGER NOT NULL,
  "process_map" TEXT NOT NULL,
  "applicant" TEXT REFERENCES users (id) ON DELETE SET NULL,
  "applicant_display" TEXT NOT NULL COLLATE NOCASE,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "org_id" TEXT NOT NULL REFERENCES organisations (id) ON DELETE CASCADE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL
) STRICT;
CREATE INDEX tickets_by_status ON tickets ("status");
CREATE INDEX tickets_by_applicant ON tickets ("applicant");
CREATE INDEX tickets_by_org_id ON tickets ("org_id");

CREATE TABLE ticket_assignees (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "ticket" TEXT NOT NULL REFERENCES tickets (id) ON DELETE CASCADE,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX ticket_assignees_by_ticket_user ON ticket_assignees ("ticket", "user");
CREATE INDEX ticket_assignees_by_user ON ticket_assignees ("user");

CREATE TABLE ticket_comments (
  "id" TEXT NOT NULL PRIMARY KEY,
  "ticket" TEXT NOT NULL REFERENCES tickets (id) ON DELETE CASCADE,
  "user" TEXT REFERENCES users (id) ON DELETE SET NULL,
  "user_display" TEXT NOT NULL COLLATE NOCASE,
  "event" TEXT NOT NULL,
  "body" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL
) STRICT;
CREATE INDEX ticket_comments_by_ticket ON ticket_comments ("ticket");
CREATE INDEX ticket_comments_by_user ON ticket_comments ("user");

CREATE TABLE ticket_flows (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL REFERENCES organisations (id) ON DELETE CASCADE,
  "type" TEXT NOT NULL,
  "approval_level" INTEGER NOT NULL,
  "rules" TEXT NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "date_updated" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX ticket_flows_by_org_id_type ON ticket_flows ("org_id", "type");
`;
