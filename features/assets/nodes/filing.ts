import type { AssetRow } from '@contract/endpoints/assets';
import type { Write } from '@kit/consequences/writes';

/** Adding an asset to a node keeps its other nodes, and moving it there does not. */
export type Filing = 'addAssetsToNode' | 'moveAssetsToNode';

export function filingWrite(filing: Filing, asset: AssetRow, node: string): Write {
  const change = filing === 'addAssetsToNode' ? { added: { nodes: [node] } } : { values: { nodes: [node] } };
  return { kind: 'update', resource: 'assets', record: asset, ...change };
}

/** Whether filing the asset there would change nothing. */
export function isFiled(filing: Filing, asset: AssetRow, node: string): boolean {
  const nodes = asset.nodes;
  return nodes.includes(node) && (filing === 'addAssetsToNode' || nodes.length === 1);
}
