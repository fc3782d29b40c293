import { type ReactNode, useContext } from 'react';
import type { ResourceName } from '@contract/endpoints';
import { LayerContext } from '../commands/commandRegistry';
import { PageFrame } from '../ui/PageFrame';
import { SplitView } from '../ui/SplitView';
import { useFound } from './data/useFound';
import { useSchema } from './data/useSchema';
import type { ListOptions } from './definition';
import { ListBody } from './parts/ListBody';
import { useListView } from './views/useListView';
import { useTableKey } from './views/useViewQuery';

interface ResourceListProps<Name extends ResourceName = ResourceName> extends ListOptions<Name> {
  /** A tree or the like, beside the rows. */
  side?: ReactNode;
  /** For a side that has little to offer. */
  sideStartsClosed?: boolean;
}

function List({ isPage, side, sideStartsClosed, ...options }: ResourceListProps & { isPage: boolean }): ReactNode {
  const { source, definition, picker } = options;
  const ownTable = useTableKey(definition.id, source);
  // A list in a dialog leaves the page's address alone.
  const viewing = useListView(picker ?? ownTable, definition, useContext(LayerContext) === undefined);
  const schema = useSchema(source, definition);
  const found = useFound(options, viewing, schema);
  const body = (
    <SplitView side={side} startsClosed={sideStartsClosed}>
      <ListBody options={options} viewing={viewing} schema={schema} found={found} />
    </SplitView>
  );
  return isPage ? <PageFrame count={found.error ? undefined : found.count}>{body}</PageFrame> : body;
}

/** A list inside a tab or a dialog. */
export function ResourceList<Name extends ResourceName>(props: ResourceListProps<Name>): ReactNode;
export function ResourceList(props: ResourceListProps): ReactNode {
  return <List {...props} isPage={false} />;
}

/** A list that is the whole page. */
export function ListPage<Name extends ResourceName>(props: ResourceListProps<Name>): ReactNode;
export function ListPage(props: ResourceListProps): ReactNode {
  return <List {...props} isPage />;
}
