import type { AnyRow } from '@contract/api/fieldPaths';
import type { ResourceName } from '@contract/endpoints';
import { ResourceList } from '../list/ResourceList';
import type { ListOptions } from '../list/definition';
import { WithCards } from './overview';
import type { RecordPart, ShownRecord } from './record';

/** A tab that lists what belongs to the page's record. The definition must be made outside `optionsFor`. */
export function listTab<Name extends ResourceName, Owner = AnyRow>(
  optionsFor: (shown: ShownRecord<Owner>) => ListOptions<Name>,
  cards: readonly RecordPart<Owner>[] = [],
): RecordPart<Owner> {
  return function ListTab(shown) {
    return (
      <WithCards cards={cards} cardProps={shown}>
        <ResourceList {...optionsFor(shown)} />
      </WithCards>
    );
  };
}
