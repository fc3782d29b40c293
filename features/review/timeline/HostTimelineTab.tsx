import type { ReactNode } from 'react';
import type { RowOf } from '@contract/endpoints';
import { Timeline } from './Timeline';

export default function HostTimelineTab({ record }: { record: RowOf<'assets'> }): ReactNode {
  return <Timeline asset={record} />;
}
