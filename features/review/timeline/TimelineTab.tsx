import type { ReactNode } from 'react';
import { textOf } from '@contract/json';
import { useShownRecord } from '@kit/detail/record';
import { Timeline } from './Timeline';

export default function TimelineTab(): ReactNode {
  const { name, username } = useShownRecord().record;
  return <Timeline name={textOf(name)} username={textOf(username)} />;
}
