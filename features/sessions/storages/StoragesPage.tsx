import { CheckmarkCircleRegular } from '@fluentui/react-icons/svg/checkmark-circle';
import { PlugConnectedRegular } from '@fluentui/react-icons/svg/plug-connected';
import type { ReactNode } from 'react';
import type { StorageRow } from '@contract/endpoints/sessions';
import { isBuiltInStorage, OUTSIDE_COMMAND_STORAGES, OUTSIDE_REPLAY_STORAGES } from '@contract/sessions/sessions';
import { type Action, needsService, type Obstacle, unlessEveryRow } from '@kit/actions/action';
import { createWith, removeOne, updateWith } from '@kit/actions/standard';
import type { ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { useText } from '@kit/text/useText';
import { PageFrame } from '@kit/ui/PageFrame';
import { Tabs } from '@kit/ui/Tabs';
import { markWhenTrue, RawValue } from '@kit/values/basicFormatters';
import { operationApi } from '@store/operationApi';
import { resourceApi } from '@store/resourceApi';

type OutsideType = (typeof OUTSIDE_REPLAY_STORAGES | typeof OUTSIDE_COMMAND_STORAGES)[number];

const unlessBuiltIn = unlessEveryRow<StorageRow>(({ name }) => !isBuiltInStorage(name), 'sessions:blocked.builtIn');

const needsOutsideStorage: Obstacle<StorageRow> = (context) =>
  isBuiltInStorage(context.row.name) ? undefined : needsService('outsideStorage')(context);

const makeDefault: Action<StorageRow> = {
  id: 'makeDefault',
  title: 'sessions:storage.makeDefault',
  icon: <CheckmarkCircleRegular />,
  target: 'one',
  blocked: needsOutsideStorage,
  isAlreadyDone: (storage) => storage.is_default === true,
  done: 'sessions:storage.madeDefault',
  run: ({ send, source, row }) =>
    send(resourceApi(source.resource).patch, { parameters: source.parameters, id: row.id, body: { is_default: true } }),
};

function storageList(
  id: string,
  types: readonly OutsideType[],
  test: 'testReplayStorage' | 'testCommandStorage',
): ListDefinition<StorageRow> {
  return {
    id,
    columns: [
      'name',
      { field: 'type', cell: RawValue },
      'comment',
      { field: 'is_default', cell: markWhenTrue('good') },
    ],
    actions: [
      ...types.map((type, index): Action<StorageRow> => ({
        ...createWith(() => ({ type })),
        id: `create.${type}`,
        title: `sessions:storage.${type}`,
        menu: 'action.create',
        keys: index === 0 ? 'c' : undefined,
      })),
      { ...updateWith(({ row }) => ({ type: row.type })), blocked: unlessBuiltIn },
      {
        id: 'test',
        title: 'sessions:storage.test',
        icon: <PlugConnectedRegular />,
        target: 'one',
        blocked: needsOutsideStorage,
        async run({ send, row, notify }) {
          const { is_valid, msg } = await send(operationApi(test), { parameters: { id: row.id } });
          notify({ intent: is_valid ? 'success' : 'error', text: msg });
        },
      },
      makeDefault,
      { ...removeOne, blocked: unlessBuiltIn },
    ],
  };
}

const LISTS = [
  ['ReplayStorage', 'replayStorages', storageList('replayStorages', OUTSIDE_REPLAY_STORAGES, 'testReplayStorage')],
  ['CommandStorage', 'commandStorages', storageList('commandStorages', OUTSIDE_COMMAND_STORAGES, 'testCommandStorage')],
] as const;

export default function StoragesPage(): ReactNode {
  const t = useText();
  const tabs = LISTS.map(([key, resource, definition]) => ({
    key,
    title: t(`navigation:${resource}`),
    content: <ResourceList source={{ resource }} definition={definition} />,
  }));
  return (
    <PageFrame>
      <Tabs tabs={tabs} />
    </PageFrame>
  );
}
