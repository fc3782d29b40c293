export const campaigns = `
CREATE TABLE campaigns (
  "id" TEXT NOT NULL PRIMARY KEY,
  "org_id" TEXT NOT NULL,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "nodes" TEXT NOT NULL,
  "user_groups" TEXT NOT NULL,
  "covers" TEXT NOT NULL,
  "date_due" INTEGER NOT NULL,
  "is_quarterly" INTEGER NOT NULL,
  "date_next" INTEGER,
  "state" TEXT NOT NULL,
  "date_reminded" INTEGER NOT NULL,
  "date_closed" INTEGER,
  "closed_by" TEXT NOT NULL COLLATE NOCASE,
  "comment" TEXT NOT NULL COLLATE NOCASE,
  "date_created" INTEGER NOT NULL,
  "created_by" TEXT NOT NULL COLLATE NOCASE
) STRICT;

CREATE TABLE review_parts (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "campaign" TEXT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
  "kind" TEXT NOT NULL,
  "rule_id" TEXT NOT NULL COLLATE NOCASE,
  "rule" TEXT NOT NULL COLLATE NOCASE,
  "area" TEXT NOT NULL,
  "is_whole" INTEGER NOT NULL,
  "hosts" TEXT NOT NULL,
  "excepted" TEXT NOT NULL,
  "system_users" TEXT NOT NULL,
  "actions" INTEGER NOT NULL,
  "date_expired" INTEGER NOT NULL
) STRICT;
CREATE INDEX review_parts_by_campaign ON review_parts ("campaign");

CREATE TABLE review_queues (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "campaign" TEXT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
  "reviewers" TEXT NOT NULL
) STRICT;
CREATE INDEX review_queues_by_campaign ON review_queues ("campaign");

CREATE TABLE review_items (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "part" INTEGER NOT NULL,
  "queue" INTEGER NOT NULL,
  "user_id" TEXT NOT NULL COLLATE NOCASE,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "mfa" TEXT NOT NULL,
  "through" TEXT NOT NULL COLLATE NOCASE,
  "copy_id" TEXT NOT NULL COLLATE NOCASE,
  "date_used" INTEGER,
  "decision" TEXT NOT NULL,
  "steps" TEXT NOT NULL
) STRICT;
CREATE INDEX review_items_by_queue_decision ON review_items ("queue", "decision");

CREATE TABLE review_evidence (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "campaign" TEXT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
  "packed" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE INDEX review_evidence_by_campaign ON review_evidence ("campaign");
`;
