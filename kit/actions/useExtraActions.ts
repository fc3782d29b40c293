import { useEffect, useMemo, useState } from 'react';
import type { ResourceName } from '@contract/endpoints';
import { useCatalogue } from '../registry/catalogue';
import type { ExtraActions } from '../registry/manifest';
import { useTools } from '../ui/useTools';
import type { Action } from './action';

const loaded = new WeakMap<ExtraActions, readonly Action[]>();

/** A resource's own actions with those that other features add. The page shows without waiting for their code. */
export function useExtraActions(
  resource: ResourceName | undefined,
  own: readonly Action[] = [],
): { actions: readonly Action[]; isLoading: boolean } {
  const catalogue = useCatalogue();
  const { reportFailure } = useTools();
  const entries = useMemo(() => (resource ? catalogue.actionsOf(resource) : []), [catalogue, resource]);
  const [settled, setSettled] = useState<ExtraActions[]>();
  const isLoading = settled !== entries && !entries.every((entry) => loaded.has(entry));
  useEffect(() => {
    if (!isLoading) return undefined;
    const load = (): void =>
      void Promise.all(entries.map(async (entry) => loaded.set(entry, (await entry.load()).default)))
        .catch(reportFailure)
        .then(() => setSettled(entries));
    // After the page has been painted.
    const frame = requestAnimationFrame(() => setTimeout(load));
    return () => cancelAnimationFrame(frame);
  }, [entries, isLoading, reportFailure]);
  // Those that destroy stay last.
  const actions = [...own, ...entries.flatMap((entry) => loaded.get(entry) ?? [])].sort(
    (left, right) => Number(left.isDangerous ?? false) - Number(right.isDangerous ?? false),
  );
  return { actions, isLoading };
}
