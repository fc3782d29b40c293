import { useEffect, useMemo } from 'react';
import { shallowEqual } from 'react-redux';
import type { OperationName } from '@contract/endpoints';
import type { Parameters } from '@contract/api/http';
import type { TreeItem } from '@contract/api/tree';
import { api, type OperationCall } from '@store/api';
import { useAppSelector } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { useOnReturn } from '@store/pagePresence';
import { useTools } from '../ui/useTools';

/** A core answers 409 while it rebuilds a tree. */
const RETRIES = 20;

export interface TreeSource {
  operation: OperationName;
  parameters?: Parameters;
  /** Added when the user asks for a refresh. */
  refreshParameters?: Parameters;
  /** The first answer holds every level. */
  isWhole?: true;
}

export interface TreeItems {
  /** Each item's children by its id; the top level is under the empty id. Absent until loaded. */
  children: ReadonlyMap<string, TreeItem[]>;
  isLoading: boolean;
  error: unknown;
  refresh: () => void;
}

function groupByParent(levels: readonly (TreeItem[] | undefined)[], keys: readonly string[]): Map<string, TreeItem[]> {
  const children = new Map<string, TreeItem[]>();
  levels.forEach((items, level) => {
    if (!items) return;
    const ids = new Set(items.map(({ id }) => id));
    const groups = new Map<string, TreeItem[]>([[keys[level] ?? '', []]]);
    for (const item of items) {
      const parent = ids.has(item.pId) ? item.pId : (keys[level] ?? '');
      const siblings = groups.get(parent) ?? [];
      groups.set(parent, siblings);
      siblings.push(item);
    }
    for (const [parent, group] of groups) children.set(parent, group);
  });
  return children;
}

/** Loads the top level and the children of `keys`. Each level is its own cached read, so a write refreshes them all. */
export function useTreeItems(
  { operation, parameters, refreshParameters }: TreeSource,
  keys: readonly string[],
): TreeItems {
  const { dispatch, send, organisation, reportFailure } = useTools();
  const signature = JSON.stringify(
    ['', ...keys].map((key): OperationCall => ({
      operation,
      organisation,
      parameters: { ...parameters, key },
      retries: RETRIES,
    })),
  );
  const calls = useMemo(() => JSON.parse(signature) as OperationCall[], [signature]);
  const selectors = useMemo(() => calls.map((call) => api.endpoints.read.select(call)), [calls]);

  useEffect(() => {
    // Levels that were read in the last few seconds are not asked for again when another one opens.
    const subscriptions = calls.map((call) => dispatch(api.endpoints.read.initiate(call, { forceRefetch: 10 })));
    return () => subscriptions.forEach((subscription) => subscription.unsubscribe());
  }, [calls, dispatch]);

  const levels = useAppSelector(
    (state) => selectors.map((select) => select(state).data as TreeItem[] | undefined),
    shallowEqual,
  );
  const error = useAppSelector((state) => selectors[0]?.(state).error);
  const children = useMemo(
    () =>
      groupByParent(
        levels,
        calls.map((call) => String(call.parameters?.key)),
      ),
    [levels, calls],
  );
  const readAgain = (): void => {
    for (const call of calls)
      void dispatch(api.endpoints.read.initiate(call, { forceRefetch: true, subscribe: false }));
  };
  useOnReturn(readAgain);
  const refresh = async (): Promise<void> => {
    if (refreshParameters)
      await send(operationApi(operation), { parameters: { ...parameters, ...refreshParameters } }).catch(reportFailure);
    readAgain();
  };
  return { children, isLoading: !levels[0] && !error, error, refresh: () => void refresh() };
}
