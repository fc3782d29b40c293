import type { ReactNode } from 'react';
import { useShownRecord } from '@kit/detail/record';
import { Timeline } from './Timeline';

export default function TimelineTab(): ReactNode {
  return <Timeline user={useShownRecord().record} />;
}
