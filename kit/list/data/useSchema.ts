import { useMemo } from 'react';
import type { FieldMap, Metadata } from '@contract/api/metadata';
import { hasExtension } from '@contract/settings/publicSettings';
import type { Source } from '@store/send';
import { type Loaded, useMetadata } from '@store/hooks';
import { useTools } from '../../ui/useTools';
import { type TitleOf, useTitleOf } from '../../values/useTitleOf';
import type { ListDefinition } from '../definition';
import { type Filter, negated, offeredFilters } from '../search/filters';
import { PASTED_KEY, unpackIds } from '../search/pastedIds';

export const NO_FIELDS: FieldMap = {};

/** What the server says that a list has and takes. */
export interface Schema {
  metadata: Loaded<Metadata>;
  /** Undefined until the metadata is there. */
  fields: FieldMap | undefined;
  filters: Filter[];
  titleOf: TitleOf;
  canNegate: boolean;
  /** Whether the server can filter it by ids, which is what a pasted column comes to. */
  takesIds: boolean;
  takesFilter: (key: string, value: string) => boolean;
}

export function useSchema({ resource, parameters }: Source, definition: ListDefinition): Schema {
  const { viewer, catalogue, t } = useTools();
  const metadata = useMetadata({ resource, parameters: { ...parameters, draw: 1, display: 1 } });
  const fields = metadata.data?.actions?.GET ?? ((metadata.data ?? metadata.error) ? NO_FIELDS : undefined);
  const filters = useMemo(
    () => offeredFilters(definition, fields ?? NO_FIELDS, viewer, t),
    [definition, fields, viewer, t],
  );
  const canNegate = hasExtension(viewer.settings, 'logExplorer');
  const takesIds = definition.days === undefined && catalogue.link(resource, 'detail', { id: 'any' }) !== undefined;
  return {
    metadata,
    fields,
    filters,
    titleOf: useTitleOf(resource, fields),
    canNegate,
    takesIds,
    takesFilter(key, value) {
      if (key === PASTED_KEY) return takesIds && unpackIds(value) !== undefined;
      // A hidden filter is not offered, but a link may bring it, unless a fixed parameter would replace it.
      const isLinkable = fields?.[key]?.filter === true && parameters?.[key] === undefined;
      const isOffered = filters.some((filter) => key === filter.key || (canNegate && key === negated(filter.key)));
      return key === 'search' || isLinkable || isOffered;
    },
  };
}
