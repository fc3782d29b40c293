import { useMemo } from 'react';
import type { FieldHolding } from '@contract/api/fieldPaths';
import type { ResourceName } from '@contract/endpoints';
import { membersIn } from '@contract/api/json';
import type { PermissionRow } from '@contract/endpoints/permissions';
import { alsoBlocked, unlessEveryRow } from '@kit/actions/action';
import { unlinkBy } from '@kit/actions/standard';
import { previewing } from '@kit/consequences/previewing';
import { WithCards } from '@kit/detail/overview';
import type { RecordPart } from '@kit/detail/record';
import { relationCard } from '@kit/detail/RelationCard';
import { memberWrite, type Relation } from '@kit/detail/relations';
import type { Picker } from '@kit/form/inputs/picker';
import type { ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { usePageQuery } from '@kit/list/views/useViewQuery';
import type { MessageKey } from '@kit/text/useText';
import { linkTo } from '@kit/values/basicFormatters';
import { NAMED_ONLY } from './grantParts';

type Member = 'user' | 'asset' | 'application';

/** A row has one of these. */
type Covered = Partial<Record<Member, string>>;

interface Coverage<Rule> {
  /** Lists `{key, key_display}` rows. */
  resource: ResourceName;
  key: Member;
  title: MessageKey;
  /** The rule's field that holds its direct members. */
  field: FieldHolding<Rule, string[]>;
  target: (rule: Rule) => ResourceName;
  picker: Picker | ((rule: Rule) => Picker);
  relation: Relation;
  addTitle: MessageKey;
  /** Where a rule can cover more than it names: the relation that lists what it names, and its field for the rule. */
  named?: { resource: ResourceName; own: string };
}

/** Everything that a rule covers. Only what it names itself can be removed here, not what comes through a group or node. */
export function coverageTab<Rule extends PermissionRow>(
  { resource, key, title, field, target, picker, relation, addTitle, named }: Coverage<Rule>,
  otherCards: readonly RecordPart<Rule>[],
): RecordPart<Rule> {
  const cards = [relationCard<Rule>({ title: addTitle, picker, field, relation, isAddOnly: true }), ...otherCards];
  return function CoverageTab(owner) {
    const [query] = usePageQuery();
    const source =
      named && query.get(NAMED_ONLY.key)
        ? { resource: named.resource, parameters: { [named.own]: owner.id, [NAMED_ONLY.key]: undefined } }
        : { resource, parameters: { permission: owner.id } };
    const definition = useMemo((): ListDefinition => {
      const isDirect = unlessEveryRow<Covered>(
        (row) => membersIn(owner.record, field).includes(row[key] ?? ''),
        'permissions:inherited',
      );
      const unlink = {
        ...unlinkBy<Covered>(({ send, row }) => relation.remove(row[key] ?? '', owner, send)),
        preview: previewing<Covered>(({ row }) => memberWrite(owner, { removed: { [field]: [row[key] ?? ''] } })),
      };
      return {
        id: resource,
        columns: [
          { field: `${key}_display`, title, cell: linkTo<Covered>({ resource: target(owner.record), id: key }) },
        ],
        filters: named && [NAMED_ONLY],
        hiddenFilters: named && ['id', key, named.own],
        actions: [alsoBlocked(unlink, isDirect)],
      };
    }, [owner]);
    return (
      <WithCards cards={cards} cardProps={owner}>
        <ResourceList key={source.resource} source={source} definition={definition} />
      </WithCards>
    );
  };
}
