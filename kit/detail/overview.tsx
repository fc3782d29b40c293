import { makeStyles, Switch } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { AnyRow, FieldHolding } from '@contract/api/fieldPaths';
import { type Row, valueAt } from '@contract/api/json';
import { resourceApi } from '@store/resourceApi';
import type { Action, Obstacle } from '../actions/action';
import { useActions } from '../actions/useActions';
import { CommandButton } from '../commands/CommandControls';
import { CommandScope } from '../commands/CommandScope';
import { confirmWrites } from '../consequences/Consequences';
import { useText } from '../text/useText';
import { Card } from '../ui/Card';
import { PHONE } from '../ui/layout';
import { type FactList, Facts } from '../values/Facts';
import { useTitleOf } from '../values/useTitleOf';
import type { DetailTab } from './DetailPage';
import { FoldingFacts } from './FoldingFacts';
import { LeadingCards } from './LeadingCards';
import { type RecordPart, type ShownRecord, useShownRecord } from './record';

const useStyles = makeStyles({
  root: {
    flex: 1,
    minHeight: 0,
    display: 'flex',
    gap: '16px',
    [PHONE]: { flexDirection: 'column', overflowY: 'auto' },
  },
  column: {
    minWidth: 0,
    display: 'flex',
    flexDirection: 'column',
    gap: '16px',
    overflowY: 'auto',
    [PHONE]: { flexShrink: 0, overflowY: 'visible' },
  },
  main: { flexGrow: 1 },
  side: { flexShrink: 0, width: 'clamp(280px, 30%, 400px)', paddingBottom: '16px', [PHONE]: { width: 'auto' } },
  buttons: { display: 'flex', flexWrap: 'wrap', gap: '8px' },
  toggle: { marginLeft: '-8px' },
});

interface WithCardsProps<Props> {
  cards: readonly ((props: NoInfer<Props>) => ReactNode)[];
  cardProps: Props;
  children: ReactNode;
}

/** A tab's main part, with cards beside it. */
export function WithCards<Props extends object>({ cards, cardProps, children }: WithCardsProps<Props>): ReactNode {
  const styles = useStyles();
  return (
    <div className={styles.root}>
      <div className={`${styles.column} ${styles.main}`}>{children}</div>
      {cards.length > 0 && (
        <div className={`${styles.column} ${styles.side}`}>
          {cards.map((Each, index) => (
            <Each key={index} {...cardProps} />
          ))}
        </div>
      )}
    </div>
  );
}

/** A switch that sets one flag of the record at once. */
export interface Toggle<Item = Row> {
  field: FieldHolding<Item, boolean>;
  blocked?: Obstacle<Item>;
}

function ToggleSwitch({ field, blocked }: Toggle): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { source, id, record, fields } = useShownRecord();
  // Shown until the record is read again. A failure drops it, so the switch flips back.
  const [pending, setPending] = useState<{ value: boolean; over: unknown }>();
  const isOn = pending?.over === record ? pending.value : valueAt(record, field) === true;
  const label = useTitleOf(source.resource, fields)({ field });
  const run: Action['run'] = async (context) => {
    const { send } = context;
    const values = { [field]: !isOn };
    if (!(await confirmWrites([{ kind: 'update', resource: source.resource, record, values }], context))) return false;
    setPending({ value: !isOn, over: record });
    return send(resourceApi(source.resource).patch, { parameters: source.parameters, id, body: values }).then(
      (saved) => setPending({ value: saved[field] === true, over: record }),
      (error: unknown) => {
        setPending(undefined);
        throw error;
      },
    );
  };
  const commands = useActions({ source })(
    [{ id: field, title: isOn ? 'turnOff' : 'turnOn', target: 'one', failed: 'form.updateFailed', blocked, run }],
    [record],
  );
  return commands.map((command) => (
    <div key={command.id} title={command.blocked}>
      <CommandScope
        title={t('detail.quickActions')}
        rank="page"
        commands={[{ ...command, title: t('pair', { name: command.title, value: label }) }]}
      />
      <Switch
        className={styles.toggle}
        label={label}
        checked={isOn}
        disabled={!!command.blocked}
        onChange={() => command.run()}
      />
    </div>
  ));
}

export function quickActions<Item = AnyRow>(
  entries: NoInfer<readonly (Action<Item> | Toggle<Item>)[]>,
): RecordPart<Item>;
export function quickActions(entries: readonly (Action | Toggle)[]): RecordPart {
  return function QuickActions({ source, record }) {
    const styles = useStyles();
    const t = useText();

    const commands = useActions({ source })(
      entries.filter((entry) => 'run' in entry),
      [record],
    );
    return (
      <Card title={t('detail.quickActions')}>
        <CommandScope title={t('detail.quickActions')} rank="page" commands={commands} />
        {entries
          .filter((entry) => 'field' in entry)
          .map((toggle) => (
            <ToggleSwitch key={toggle.field} {...toggle} />
          ))}
        {commands.length > 0 && (
          <div className={styles.buttons}>
            {commands.map((command) => (
              <CommandButton key={command.id} command={command} />
            ))}
          </div>
        )}
      </Card>
    );
  };
}

export function FactsCard<Item>({
  source,
  record,
  fields,
  facts,
}: ShownRecord<Item> & { facts: NoInfer<FactList<Item>> }): ReactNode {
  return (
    <Card title={useText()('detail.facts')}>
      <FoldingFacts>
        <Facts resource={source.resource} row={record} facts={facts} fields={fields} />
      </FoldingFacts>
    </Card>
  );
}

/** The usual first tab. */
export function overview<Item = AnyRow>(
  key: string,
  facts: NoInfer<FactList<Item>>,
  cards: NoInfer<readonly RecordPart<Item>[]> = [],
): DetailTab<Item> {
  return {
    key,
    title: 'detail.overview',
    content: (shown) => (
      <WithCards cards={cards} cardProps={shown}>
        <LeadingCards>
          <FactsCard {...shown} facts={facts} />
        </LeadingCards>
      </WithCards>
    ),
  };
}
