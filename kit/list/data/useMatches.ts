import { skipToken } from '@reduxjs/toolkit/query';
import type { Parameters } from '@contract/api/http';
import { hasExtension } from '@contract/settings/publicSettings';
import { useOrganisationId, useViewer } from '@store/hooks';
import type { Filtering, NameReading } from '../definition';
import { withoutNegation } from '../search/filters';
import { nameReadings } from '../search/nameQueries';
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
export function useMatches(view: ListView, definition: Filtering, fixed: Parameters = {}): Matches {
  const viewer = useViewer();
  const named = Object.entries(view.filters).flatMap(([key, text]) => {
    const filter = definition.nameFilters?.[withoutNegation(key)];
    return filter ? [{ key, text, filter }] : [];
  });
  const organisation = useOrganisationId();
  const { currentData: data, error } = nameReadings.useQuery(
    named.length > 0 ? { organisation, names: named } : skipToken,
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
