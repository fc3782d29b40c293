import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { ResourceName } from '@contract/endpoints';
import type { Row } from '@contract/api/json';
import type { FieldMap } from '@contract/api/metadata';
import { useViewer } from '@store/hooks';
import { allows } from '../registry/access';
import { FieldValue } from './fieldValue';
import { expand, type ShownField } from './formatter';
import { useTitleOf } from './useTitleOf';

const useStyles = makeStyles({
  list: { columnWidth: '360px', columnCount: 2, columnGap: '24px', margin: 0 },
  fact: {
    display: 'grid',
    gridTemplateColumns: 'min(132px, 40%) minmax(0, 1fr)',
    columnGap: '12px',
    breakInside: 'avoid',
  },
  label: { padding: '6px 0', color: tokens.colorNeutralForeground3 },
  value: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    minHeight: '32px',
    margin: 0,
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
});

export type FactList = readonly (string | ShownField)[];

interface FactsProps {
  resource: ResourceName;
  row: Row;
  facts: FactList;
  fields: FieldMap | undefined;
}

export function Facts({ facts, ...record }: FactsProps): ReactNode {
  const styles = useStyles();
  const titleOf = useTitleOf(record.resource, record.fields);
  const viewer = useViewer();
  return (
    <dl className={styles.list}>
      {facts
        .map(expand)
        .filter(({ access }) => allows(access, viewer))
        .map((shown) => {
          const label = titleOf(shown);
          return (
            <div key={shown.field} className={styles.fact}>
              <dt className={styles.label}>{label}</dt>
              <dd className={styles.value}>
                <FieldValue {...record} shown={shown} label={label} />
              </dd>
            </div>
          );
        })}
    </dl>
  );
}
