import type { ReactNode } from 'react';
import { useShownRecord } from '@kit/detail/record';
import { PathTable } from './PathTable';

export default function AccessTab(): ReactNode {
  const { source, id } = useShownRecord();
  const subject = source.resource === 'users' ? 'user' : source.resource === 'assets' ? 'asset' : 'application';
  return <PathTable scope={{ [subject]: id }} />;
}
