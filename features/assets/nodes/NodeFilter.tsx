import { type ReactNode, useMemo } from 'react';

import type { TreeItem } from '@contract/api/tree';
import { usePageQuery, type ViewQuery } from '@kit/list/views/useViewQuery';
import { useText } from '@kit/text/useText';
import { FilterTree, recordIdOf } from '@kit/tree/FilterTree';
import { useRecord } from '@store/hooks';

/** The node or asset that a list is narrowed to. */
export interface TreeChoice {
  node: string | undefined;
  asset: string | undefined;
  choose: (item: TreeItem | undefined) => void;
}

/** It lives in the list's query, as `node` or `asset`: the page's own, unless another is given. */
export function useTreeChoice(given?: ViewQuery): TreeChoice {
  const pageQuery = usePageQuery();
  const [query, change] = given ?? pageQuery;
  return {
    node: query.get('node') ?? undefined,
    asset: query.get('asset') ?? undefined,
    choose: (item) =>
      change({ node: undefined, asset: undefined, ...(item && { [item.meta.type]: recordIdOf(item) }) }),
  };
}

/** The keys of a node's ancestors, so that a link to a deep node opens the tree down to it. */
export function useAncestorKeys(nodeId: string | undefined): string[] {
  const key = useRecord({ resource: 'nodes' }, nodeId).data?.key ?? '';
  return useMemo(
    () =>
      key
        .split(':')
        .slice(1)
        .map((_, depth) =>
          key
            .split(':')
            .slice(0, depth + 1)
            .join(':'),
        ),
    [key],
  );
}

export function NodeFilter({ choice, leaves }: { choice: TreeChoice; leaves?: 'assets' }): ReactNode {
  const source = { operation: 'nodeTree', parameters: { assets: leaves ? 1 : 0 } } as const;
  return (
    <FilterTree
      title={useText()('tree.nodes')}
      source={source}
      selectedId={choice.asset ?? choice.node}
      revealed={useAncestorKeys(choice.node)}
      onSelect={choice.choose}
    />
  );
}
