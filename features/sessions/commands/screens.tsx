import { DateTime } from 'luxon';
import { type ReactNode, useState } from 'react';
import type { CommandRow } from '@contract/endpoints/sessions';
import { hasExtension } from '@contract/settings/publicSettings';
import { userAndAssetFilters } from '@features/audits/public';
import type { Column, ListDefinition } from '@kit/list/definition';
import { ListPage } from '@kit/list/ResourceList';
import { usePageQuery } from '@kit/list/views/useViewQuery';
import { useMatches } from '@kit/list/data/useMatches';
import { readView } from '@kit/list/views/view';
import type { Screens } from '@kit/registry/manifest';
import { useText } from '@kit/text/useText';
import { exportRows } from '@kit/transfer/actions';
import { PageFrame } from '@kit/ui/PageFrame';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { linkTo } from '@kit/values/basicFormatters';
import { useOperation, useViewer } from '@store/hooks';
import { commandParts, inputColumn, OpenSession, outcomeColumn, replayFromCommand, Risk, timeColumn } from './parts';
import { revealInLog } from './reveal';
import { StorageTree } from './StorageTree';

const riskColumn: Column<CommandRow> = { field: 'risk_level', cell: Risk };

const listWith = (verdict: Column<CommandRow>, more: Column<CommandRow>[]): ListDefinition<CommandRow> => ({
  ...commandParts,
  id: 'commands',
  days: 2,
  columns: [
    inputColumn,
    timeColumn,
    'user',
    'asset',
    verdict,
    'system_user',
    { field: 'session', cell: linkTo({ resource: 'sessions', id: 'session', content: OpenSession }) },
  ],
  more,
  nameFilters: userAndAssetFilters,
  hiddenFilters: ['user_id', 'asset_id', 'system_user_id'],
  pageParameters: ['storage'],
  actions: [replayFromCommand, revealInLog, exportRows],
});

/** A core knows only that a command met a rule, and not what became of it. */
const BY_RISK = listWith(riskColumn, []);
const BY_OUTCOME = listWith(outcomeColumn, [riskColumn]);

/** The list needs a storage, so it waits for the tree. */
function CommandsPage(): ReactNode {
  const t = useText();
  const [query, change] = usePageQuery();
  const [now] = useState(() => DateTime.now());
  const definition = hasExtension(useViewer().settings, 'ownSessions') ? BY_OUTCOME : BY_RISK;
  const { order = '-timestamp', ...filters } = useMatches(readView(query, definition, 0, now), definition).parameters;
  const tree = useOperation('commandStorageTree', { ...filters, ids: undefined, real: 1 });
  const working = tree.data?.filter(({ valid }) => valid) ?? [];
  const selected = working.find(({ id }) => id === query.get('storage')) ?? working[0];
  if (!tree.data || !selected)
    return (
      <PageFrame>
        {tree.error ? (
          <LoadFailure error={tree.error} onRetry={tree.refetch} />
        ) : tree.data ? (
          <Placeholder title={t('sessions:storage.unreachable')} />
        ) : (
          <Loading />
        )}
      </PageFrame>
    );
  return (
    <ListPage
      source={{ resource: 'commands', parameters: { command_storage_id: selected.id } }}
      subset={{ resource: 'commands', parameters: { order } }}
      definition={definition}
      // With a single storage, the commands have a better use for the tree's width.
      sideStartsClosed={tree.data.filter(({ valid }) => valid !== undefined).length < 2}
      side={
        <StorageTree
          items={tree.data}
          selectedId={selected.id}
          onSelect={(storage) => change({ storage })}
          onRefresh={tree.refetch}
        />
      }
    />
  );
}

export default { list: CommandsPage } satisfies Screens;
