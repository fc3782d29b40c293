import type { ReactNode } from 'react';
import type { Row } from '@contract/api/json';
import { CodeValue, DateValue } from '@kit/values/basicFormatters';
import { Facts } from '@kit/values/Facts';
import type { ShownField } from '@kit/values/formatter';
import type { Seal } from './file';

const FACTS: ShownField[] = [
  { field: 'organisation.name', title: 'shell.organisation' },
  { field: 'time', title: 'review:time', cell: DateValue },
  { field: 'zone', title: 'review:evidence.zone' },
  { field: 'rowCount', title: 'review:evidence.rows' },
  { field: 'checksum', title: 'review:evidence.checksum', cell: CodeValue },
];

export function SealFacts({ seal: { organisation, time, zone, rowCount, checksum } }: { seal: Seal }): ReactNode {
  const row = { organisation, time, zone, rowCount, checksum };
  return <Facts<Row> resource="organisations" row={row} facts={FACTS} fields={undefined} />;
}
