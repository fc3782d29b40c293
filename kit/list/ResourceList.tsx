import type { ReactNode } from 'react';
import { PageFrame } from '../ui/PageFrame';
import { SplitView } from '../ui/SplitView';
import { ListBody } from './parts/ListBody';
import { type ListOptions, useList } from './useList';

interface ResourceListProps extends ListOptions {
  /** A tree or the like, beside the rows. */
  side?: ReactNode;
}

/** A list inside a tab or a dialog. */
export function ResourceList({ side, ...options }: ResourceListProps): ReactNode {
  return (
    <SplitView side={side}>
      <ListBody list={useList(options)} />
    </SplitView>
  );
}

/** A list that is the whole page. */
export function ListPage({ side, ...options }: ResourceListProps): ReactNode {
  const list = useList(options);
  return (
    <PageFrame count={list.page.error ? undefined : list.page.data?.count}>
      <SplitView side={side}>
        <ListBody list={list} />
      </SplitView>
    </PageFrame>
  );
}
