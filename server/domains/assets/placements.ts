import { type Companion, follow } from '../../engine/companions';

const PLACES = `SELECT nodes.prefix, assets.rowid, link.id FROM node_assets AS link JOIN nodes ON nodes.id = link.node JOIN assets ON assets.id = link.asset`;

/**
 * Each asset's `rowid` under the prefix of each of its nodes. The assets of a subtree are then one range of one
 * index, where the link table would take two lookups by UUID for each.
 */
export const placements: Companion = {
  name: 'placements',
  statements: [
    'CREATE TABLE placements (prefix TEXT NOT NULL, asset_row INTEGER NOT NULL, link INTEGER PRIMARY KEY)',
    'CREATE INDEX placements_by_prefix ON placements (prefix, asset_row)',
    ...follow('placements', 'node_assets', {
      watched: ['node', 'asset'],
      add: `INSERT INTO placements ${PLACES} WHERE link.id = new.id;`,
      remove: 'DELETE FROM placements WHERE link = old.id;',
    }),
    `CREATE TRIGGER placements_on_nodes_update AFTER UPDATE OF prefix ON nodes WHEN old.prefix != new.prefix BEGIN
      UPDATE placements SET prefix = new.prefix WHERE link IN (SELECT id FROM node_assets WHERE node = new.id); END`,
  ],
  fill: `INSERT INTO placements ${PLACES}`,
};
