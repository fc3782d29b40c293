import { type ComponentType, useMemo } from 'react';
import type { ResourceName } from '@contract/endpoints';
import { type Row, textOf, textsOf } from '@contract/api/json';
import { alsoBlocked, unlessEveryRow } from '@kit/actions/action';
import { unlinkBy } from '@kit/actions/standard';
import { previewing } from '@kit/consequences/previewing';
import { WithCards } from '@kit/detail/overview';
import { useShownRecord } from '@kit/detail/record';
import { relationCard } from '@kit/detail/RelationCard';
import { memberWrite, type Relation } from '@kit/detail/relations';
import type { Picker } from '@kit/form/inputs/picker';
import type { ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { usePageQuery } from '@kit/list/views/useViewQuery';
import type { MessageKey } from '@kit/text/useText';
import { linkTo } from '@kit/values/basicFormatters';
import { NAMED_ONLY } from './grantParts';

interface Coverage {
  /** Lists `{key, key_display}` rows. */
  resource: ResourceName;
  key: string;
  title: MessageKey;
  /** The rule's field that holds its direct members. */
  field: string;
  target: (rule: Row) => ResourceName;
  picker: Picker | ((rule: Row) => Picker);
  relation: Relation;
  addTitle: MessageKey;
  /** Where a rule can cover more than it names: the relation that lists what it names, and its field for the rule. */
  named?: { resource: ResourceName; own: string };
}

/** Everything that a rule covers. Only what it names itself can be removed here, not what comes through a group or node. */
export function coverageTab(
  { resource, key, title, field, target, picker, relation, addTitle, named }: Coverage,
  otherCards: readonly ComponentType[],
): ComponentType {
  const cards = [relationCard({ title: addTitle, picker, field, relation, isAddOnly: true }), ...otherCards];
  return function CoverageTab() {
    const owner = useShownRecord();
    const [query] = usePageQuery();
    const source =
      named && query.get(NAMED_ONLY.key)
        ? { resource: named.resource, parameters: { [named.own]: owner.id, [NAMED_ONLY.key]: undefined } }
        : { resource, parameters: { permission: owner.id } };
    const definition = useMemo((): ListDefinition => {
      const isDirect = unlessEveryRow(
        (row) => textsOf(owner.record[field]).includes(textOf(row[key])),
        'permissions:inherited',
      );
      const unlink = {
        ...unlinkBy(({ send, row }) => relation.remove(textOf(row[key]), owner, send)),
        preview: previewing(({ row }) => memberWrite(owner, { removed: { [field]: [textOf(row[key])] } })),
      };
      return {
        id: resource,
        columns: [{ field: `${key}_display`, title, cell: linkTo({ resource: target(owner.record), id: key }) }],
        filters: named && [NAMED_ONLY],
        hiddenFilters: named && ['id', key, named.own],
        actions: [alsoBlocked(unlink, isDirect)],
      };
    }, [owner]);
    return (
      <WithCards cards={cards}>
        <ResourceList key={source.resource} source={source} definition={definition} />
      </WithCards>
    );
  };
}
