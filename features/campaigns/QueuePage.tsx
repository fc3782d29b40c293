import type { ReactNode } from 'react';
import { ListPage } from '@kit/list/ResourceList';
import { queueList } from './items';

export default function QueuePage(): ReactNode {
  return <ListPage source={{ resource: 'reviewQueue' }} definition={queueList} />;
}
