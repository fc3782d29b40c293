/**
 * An account of another source could only have been opened by its name or address, so such links and sign-ins go.
 * Users from LDAP have no link yet: each waits for the entry of their username.
 */
export const identities = `
CREATE TABLE outside_identities (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT REFERENCES users (id) ON DELETE CASCADE,
  "source" TEXT NOT NULL,
  "issuer" TEXT NOT NULL COLLATE NOCASE,
  "subject" TEXT NOT NULL COLLATE NOCASE,
  "username" TEXT NOT NULL COLLATE NOCASE,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "email" TEXT NOT NULL COLLATE NOCASE,
  "date_seen" INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX outside_identities_by_source_issuer_subject ON outside_identities ("source", "issuer", "subject");
CREATE INDEX outside_identities_by_owner_date_seen ON outside_identities ("owner", "date_seen");
INSERT INTO outside_identities
  SELECT open_id_accounts.id, owner, 'openid', issuer, subject, username, name, email, coalesce(last_login, date_joined)
  FROM open_id_accounts JOIN users ON users.id = owner WHERE source = 'openid';
DROP TABLE open_id_accounts;

DELETE FROM sign_ins WHERE backend != 'Password' AND lower(backend) != (SELECT source FROM users WHERE id = owner);
ALTER TABLE sign_ins ADD COLUMN "address" TEXT NOT NULL COLLATE NOCASE DEFAULT '';
ALTER TABLE sign_ins ADD COLUMN "is_approved" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sign_ins ADD COLUMN "identity" TEXT NOT NULL COLLATE NOCASE DEFAULT '';
ALTER TABLE sign_ins ADD COLUMN "id_token" TEXT;
`;
