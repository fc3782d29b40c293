import type { ComponentType } from 'react';
import { ResourceList } from '../list/ResourceList';
import type { ListOptions } from '../list/definition';
import { WithCards } from './overview';
import { type ShownRecord, useShownRecord } from './record';

/** A tab that lists what belongs to the page's record. The definition must be made outside `optionsFor`. */
export function listTab(
  optionsFor: (shown: ShownRecord) => ListOptions,
  cards: readonly ComponentType[] = [],
): ComponentType {
  return function ListTab() {
    return (
      <WithCards cards={cards}>
        <ResourceList {...optionsFor(useShownRecord())} />
      </WithCards>
    );
  };
}
