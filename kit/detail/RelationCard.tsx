import { Link, makeStyles, tokens } from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons/svg/dismiss';
import { type ReactNode, useState } from 'react';
import type { AnyRow, FieldHolding } from '@contract/api/fieldPaths';
import { namedRow } from '@contract/endpoints';
import { membersIn, type Row } from '@contract/api/json';
import { resourceApi } from '@store/resourceApi';
import type { Send } from '@store/send';
import { type Action, notInRoot } from '../actions/action';
import { unlinkBy } from '../actions/standard';
import { useActions } from '../actions/useActions';
import { CommandButton } from '../commands/CommandControls';
import { Consequences, useSteady } from '../consequences/Consequences';
import { previewing } from '../consequences/previewing';
import { type Picker, useLabels } from '../form/inputs/picker';
import { RemotePicker } from '../form/inputs/RemotePicker';
import type { MessageKey } from '../text/useText';
import { Card } from '../ui/Card';
import { TRUNCATE } from '../ui/layout';
import { TextLink } from '../ui/TextLink';
import { useTools } from '../ui/useTools';
import { type RecordPart, type ShownRecord, useShownRecord } from './record';
import { memberWrite, type Relation } from './relations';

const MEMBERS_PER_STEP = 10;

const useStyles = makeStyles({
  adder: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr) auto', alignItems: 'start', gap: '8px' },
  members: { margin: 0, padding: 0, listStyleType: 'none' },
  member: { display: 'flex', alignItems: 'center', justifyContent: 'space-between', gap: '8px', height: '32px' },
  name: TRUNCATE,
  none: { color: tokens.colorNeutralForeground3 },
});

export interface RelationCardDefinition<Item = Row> {
  title: MessageKey;
  picker: Picker | ((record: Item) => Picker);
  /** The record's field that holds the members' ids. */
  field?: FieldHolding<Item, string[]>;
  relation: Relation<Item>;
  /** For members that a table beside the card already lists. */
  isAddOnly?: true;
  /** Why the last member cannot be removed, where it cannot. */
  keepsLast?: MessageKey;
}

function Members({
  definition,
  picker,
  ids,
}: {
  definition: RelationCardDefinition;
  picker: Picker;
  ids: readonly string[];
}): ReactNode {
  const styles = useStyles();
  const { catalogue, t } = useTools();
  const owner = useShownRecord();
  const [count, setCount] = useState(MEMBERS_PER_STEP);
  const { field } = definition;
  const shown = ids.slice(0, count);
  const labelOf = useLabels(picker, shown);
  const bind = useActions({ source: { resource: picker.source.resource } });
  if (ids.length === 0) return <span className={styles.none}>{t('detail.noMembers')}</span>;
  return (
    <>
      <ul className={styles.members}>
        {shown.map((id) => {
          const name = labelOf(id) ?? '…';
          const unlink: Action = {
            ...unlinkBy(({ send }) => definition.relation.remove(id, owner, send)),
            preview: previewing(() => memberWrite(owner, { removed: field ? { [field]: [id] } : {} })),
            keys: undefined,
            icon: <DismissRegular />,
            blocked: (context) => notInRoot(context) ?? (ids.length === 1 ? definition.keepsLast : undefined),
          };
          return (
            <li key={id} className={styles.member}>
              <span className={styles.name} title={name}>
                <TextLink to={catalogue.link(picker.source.resource, 'detail', { id })}>{name}</TextLink>
              </span>
              {bind([unlink], [namedRow(picker.source.resource, id, name)]).map((command) => (
                <CommandButton
                  key={command.id}
                  command={{ ...command, title: t('removeNamed', { name }) }}
                  appearance="subtle"
                  size="small"
                  iconOnly
                />
              ))}
            </li>
          );
        })}
      </ul>
      {ids.length > count && (
        <Link onClick={() => setCount(count + MEMBERS_PER_STEP)}>{t('andMore', { count: ids.length - count })}</Link>
      )}
    </>
  );
}

/** By the server's word, since a link that exists is accepted again in silence. */
async function storedMembers(
  { field, relation }: RelationCardDefinition,
  ids: readonly string[],
  owner: ShownRecord,
  send: Send,
): Promise<string[] | undefined> {
  if (!field) return relation.members?.(ids, owner, send);
  const { resource, parameters } = owner.source;
  const record = await send(resourceApi(resource).get, { parameters, id: owner.id });
  return membersIn(record, field);
}

export function relationCard<Item = AnyRow>(definition: NoInfer<RelationCardDefinition<Item>>): RecordPart<Item>;
export function relationCard(definition: RelationCardDefinition): RecordPart {
  return function RelationCard(owner) {
    const styles = useStyles();
    const { t } = useTools();
    const [chosen, setChosen] = useState<string[]>([]);
    const picker = typeof definition.picker === 'function' ? definition.picker(owner.record) : definition.picker;
    const members = definition.field ? membersIn(owner.record, definition.field) : [];
    const add: Action = {
      id: 'add',
      title: 'add',
      target: 'none',
      done: 'detail.added',
      blocked: (context) => notInRoot(context) ?? (chosen.length === 0 ? 'blocked.nothingPicked' : undefined),
      async run({ send, notify }) {
        const present = new Set(await storedMembers(definition, chosen, owner, send));
        const fresh = chosen.filter((id) => !present.has(id));
        if (fresh.length > 0) await definition.relation.add(fresh, owner, send);
        const count = chosen.length - fresh.length;
        if (count > 0) notify({ intent: 'info', text: t('detail.alreadyAdded', { count }) });
        setChosen([]);
        return fresh.length > 0;
      },
    };
    const commands = useActions({ source: owner.source })([add], []);
    const title = t(definition.title);
    const added = definition.field && chosen.length > 0 ? { [definition.field]: chosen } : undefined;
    const writes = useSteady(added ? [memberWrite(owner, { added })] : []);
    return (
      <Card title={title}>
        <div className={styles.adder}>
          <RemotePicker
            picker={picker}
            values={chosen}
            onChange={setChosen}
            isMultiple
            excluded={members}
            control={{
              'aria-label': t('detail.pickFor', { name: title }),
              placeholder: chosen.length === 0 ? t('list.search') : undefined,
            }}
          />
          {commands.map((command) => (
            <CommandButton key={command.id} command={command} />
          ))}
        </div>
        <Consequences writes={writes} />
        {!definition.isAddOnly && <Members definition={definition} picker={picker} ids={members} />}
      </Card>
    );
  };
}
