import { type DerivedTable, follow } from '../../engine/indexes/derivedTables';

/**
 * Each asset's `rowid` under the prefix of each of its nodes. The assets of a subtree are then one range of one
 * index, where the link table would take two lookups by UUID for each. The hostname's key is there to sort them by.
 */
export const placements: DerivedTable = {
  name: 'placements',
  statements: [
    'CREATE TABLE placements (prefix TEXT NOT NULL, asset_row INTEGER NOT NULL, link INTEGER PRIMARY KEY, hostname_key TEXT)',
    'CREATE INDEX placements_by_prefix ON placements (prefix, asset_row, hostname_key)',
    'CREATE INDEX placements_by_asset ON placements (asset_row, prefix)',
    ...follow('placements', 'node_assets', {
      watched: ['node', 'asset'],
      // From a SELECT, SQLite would pass each row through a temporary table. IGNORE skips a link whose end is missing.
      add: `INSERT OR IGNORE INTO placements VALUES ((SELECT prefix FROM nodes WHERE id = new.node),
        (SELECT rowid FROM assets WHERE id = new.asset), new.id, (SELECT hostname_key FROM assets WHERE id = new.asset));`,
      remove: 'DELETE FROM placements WHERE link = old.id;',
    }),
    `CREATE TRIGGER placements_on_nodes_update AFTER UPDATE OF prefix ON nodes WHEN old.prefix != new.prefix BEGIN
      UPDATE placements SET prefix = new.prefix WHERE link IN (SELECT id FROM node_assets WHERE node = new.id); END`,
    `CREATE TRIGGER placements_on_assets_update AFTER UPDATE OF hostname_key ON assets WHEN old.hostname_key IS NOT new.hostname_key BEGIN
      UPDATE placements SET hostname_key = new.hostname_key WHERE asset_row = new.rowid; END`,
  ],
  fill: `INSERT INTO placements SELECT nodes.prefix, assets.rowid, link.id, assets.hostname_key
    FROM node_assets AS link JOIN nodes ON nodes.id = link.node JOIN assets ON assets.id = link.asset`,
};

/** Changes the totals at and above a placement, under which no other placement of its asset lies. */
const count = (row: 'old' | 'new', change: 1 | -1): string => `INSERT INTO subtree_totals
  WITH RECURSIVE above (prefix) AS (
    SELECT ${row}.prefix UNION ALL SELECT rtrim(rtrim(prefix, ':'), '0123456789') FROM above WHERE prefix LIKE '%:%:')
  SELECT prefix, ${change} FROM above WHERE NOT EXISTS (SELECT 1 FROM placements AS other
    WHERE other.asset_row = ${row}.asset_row AND other.link != ${row}.link AND instr(other.prefix, above.prefix) = 1)
  ON CONFLICT DO UPDATE SET total = total + excluded.total;`;

/** How many assets lie in or below each node. One that lies there twice counts once. */
export const subtreeTotals: DerivedTable = {
  name: 'subtree_totals',
  follows: placements,
  statements: [
    'CREATE TABLE subtree_totals (prefix TEXT PRIMARY KEY, total INTEGER NOT NULL) WITHOUT ROWID',
    ...follow('subtree_totals', 'placements', { watched: ['prefix'], add: count('new', 1), remove: count('old', -1) }),
  ],
  fill: `INSERT INTO subtree_totals SELECT prefix, (SELECT count(DISTINCT asset_row) FROM placements
    WHERE placements.prefix >= nodes.prefix AND placements.prefix < nodes.key || ';') FROM nodes`,
};
