export default `
CREATE TABLE brand_images (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "type" TEXT NOT NULL COLLATE NOCASE,
  "base64" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX brand_images_by_name ON brand_images ("name");

ALTER TABLE sign_ins ADD COLUMN "backend" TEXT NOT NULL DEFAULT '';

CREATE TABLE held_logins (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "holder" TEXT NOT NULL COLLATE NOCASE,
  "address" TEXT NOT NULL COLLATE NOCASE,
  "ticket" TEXT NOT NULL COLLATE NOCASE,
  "date_expired" INTEGER NOT NULL
) STRICT;
CREATE INDEX held_logins_by_owner ON held_logins ("owner");

CREATE TABLE open_id_accounts (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "issuer" TEXT NOT NULL COLLATE NOCASE,
  "subject" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE UNIQUE INDEX open_id_accounts_by_issuer_subject ON open_id_accounts ("issuer", "subject");
CREATE INDEX open_id_accounts_by_owner ON open_id_accounts ("owner");

CREATE TABLE password_links (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "stamp" TEXT NOT NULL COLLATE NOCASE,
  "date_expired" INTEGER NOT NULL
) STRICT;
CREATE INDEX password_links_by_owner ON password_links ("owner");
`;
