import type { ReactNode } from 'react';
import type { NamedPerson } from '../parts/named';
import { Timeline } from './Timeline';

export default function TimelineTab({ record }: { record: NamedPerson }): ReactNode {
  return <Timeline user={record} />;
}
