/** A user's one public key becomes the first of their list. It stays sealed as it is. */
export const sshSignIn = `
CREATE TABLE public_keys (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "name" TEXT NOT NULL COLLATE NOCASE,
  "public_key" TEXT,
  "is_main" INTEGER NOT NULL,
  "date_created" INTEGER NOT NULL,
  "date_last_used" INTEGER,
  "last_address" TEXT NOT NULL COLLATE NOCASE
) STRICT;
CREATE INDEX public_keys_by_owner ON public_keys ("owner");

INSERT INTO public_keys (id, owner, name, public_key, is_main, date_created, last_address)
SELECT id, id, '', public_key, 1, date_joined, '' FROM users WHERE public_key IS NOT NULL;
ALTER TABLE users DROP COLUMN public_key;

CREATE TABLE trusted_codes (
  "id" TEXT NOT NULL PRIMARY KEY,
  "owner" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
  "public_key" TEXT NOT NULL REFERENCES public_keys (id) ON DELETE CASCADE,
  "address" TEXT NOT NULL COLLATE NOCASE,
  "authenticator" TEXT NOT NULL COLLATE NOCASE,
  "date_given" INTEGER NOT NULL
) STRICT;
CREATE INDEX trusted_codes_by_owner ON trusted_codes ("owner");
CREATE INDEX trusted_codes_by_public_key ON trusted_codes ("public_key");
`;
