import { type Row, textsOf } from '@contract/api/json';
import type { Write } from '@kit/consequences/writes';

/** Adding an asset to a node keeps its other nodes, and moving it there does not. */
export type Filing = 'addAssetsToNode' | 'moveAssetsToNode';

export function filingWrite(filing: Filing, asset: Row, node: string): Write {
  const change = filing === 'addAssetsToNode' ? { added: { nodes: [node] } } : { values: { nodes: [node] } };
  return { kind: 'update', resource: 'assets', record: asset, ...change };
}

/** Whether filing the asset there would change nothing. */
export function isFiled(filing: Filing, asset: Row, node: string): boolean {
  const nodes = textsOf(asset.nodes);
  return nodes.includes(node) && (filing === 'addAssetsToNode' || nodes.length === 1);
}
