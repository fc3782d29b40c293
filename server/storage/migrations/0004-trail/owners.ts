export const owners = `
CREATE TABLE node_owners (
  "id" INTEGER PRIMARY KEY AUTOINCREMENT,
  "org_id" TEXT NOT NULL,
  "node" TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE,
  "user" TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE
) STRICT;
CREATE UNIQUE INDEX node_owners_by_node_user ON node_owners ("node", "user");
CREATE INDEX node_owners_by_user ON node_owners ("user");
`;
