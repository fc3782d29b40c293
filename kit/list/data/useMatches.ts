import type { Parameters } from '@contract/api/http';
import { hasExtension } from '@contract/settings/publicSettings';
import { useViewer } from '@store/hooks';
import { useLookedUp } from '@store/lookup';
import type { ListDefinition, NameReading } from '../definition';
import { withoutNegation } from '../search/filters';
import { type ListView, matchParameters, wireNames } from '../views/view';

export interface Matches {
  /** What picks and orders the rows, whatever the page. */
  parameters: Parameters;
  /** By the key of each filter that names a record. */
  readings: Readonly<Record<string, NameReading>>;
  /** False until the names have been turned into what the server stores. */
  isReady: boolean;
  /** Why the names could not be read. */
  error: unknown;
  /** Filters that would go out under the same name as another, which would silently replace them. */
  clashing: string[];
}

/** Turns a view into the parameters of its request. `fixed` are those that the page adds, which no filter replaces. */
export function useMatches(view: ListView, definition: ListDefinition, fixed: Parameters = {}): Matches {
  const viewer = useViewer();
  const named = Object.entries(view.filters).flatMap(([key, text]) => {
    const filter = definition.nameFilters?.[withoutNegation(key)];
    return filter ? [{ key, text, filter }] : [];
  });
  const question = named.length > 0 ? JSON.stringify(named.map(({ key, text }) => [key, text])) : undefined;
  const { data, error } = useLookedUp(question, (lookup) =>
    Promise.all(named.map(async ({ key, text, filter }) => [key, await filter.read(text, lookup, viewer)] as const)),
  );
  const waits = named.some(({ filter }) => !filter.isUnderstood(viewer));
  const filters = { ...view.filters };
  for (const [key, { parameter }] of data ?? []) filters[key] = parameter ?? filters[key] ?? '';

  const names = wireNames(filters, definition, hasExtension(viewer.settings, 'logExplorer'));
  const isClashing = ([key, name]: [string, string]): boolean =>
    (fixed[name] !== undefined && String(fixed[name]) !== filters[key]) ||
    [...names].some(([other, otherName]) => otherName === name && filters[other] !== filters[key]);
  return {
    parameters: { ...matchParameters({ ...view, filters }, names), ...fixed },
    readings: Object.fromEntries(data ?? []),
    isReady: !waits || (data?.every(([, { parameter }]) => parameter !== undefined) ?? false),
    error: waits ? error : undefined,
    clashing: [...names].filter(isClashing).map(([key]) => key),
  };
}
