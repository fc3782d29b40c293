import { ArrowSyncRegular } from '@fluentui/react-icons/svg/arrow-sync';
import { ArrowUploadRegular } from '@fluentui/react-icons/svg/arrow-upload';
import { NumberSymbolRegular } from '@fluentui/react-icons/svg/number-symbol';
import { PlugConnectedRegular } from '@fluentui/react-icons/svg/plug-connected';
import type { GatewayRow, SystemUserAssetRow } from '@contract/endpoints/assets';
import type { Identified, StartedTask } from '@contract/endpoints/common';
import { taskAction } from '@features/jobs/public';
import { type Action, needsService } from '@kit/actions/action';
import { portField } from '@kit/form/commonFields';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/later';
import { operationApi } from '@store/operationApi';
import type { Send } from '@store/send';

const LOOKS = {
  test: { title: 'assets:task.test', icon: <PlugConnectedRegular /> },
  refresh: { title: 'assets:task.refresh', icon: <ArrowSyncRegular /> },
  push: { title: 'assets:task.push', icon: <ArrowUploadRegular /> },
} as const;

/** For the ticked assets, or for all that lie in a node. */
export const hostTasks = (operation: 'assetTask' | 'nodeTask'): Action<Identified>[] =>
  (['test', 'refresh'] as const).map((action) =>
    taskAction({
      id: `task.${action}`,
      ...LOOKS[action],
      target: operation === 'assetTask' ? 'many' : 'one',
      start: ({ send, row, rows }) =>
        rows.length > 1
          ? send(operationApi('assetsTask'), { body: { action, assets: rows.map(({ id }) => id) } })
          : send(operationApi(operation), { parameters: { id: row.id }, body: { action } }),
    }),
  );

export const recountAssets = taskAction<Identified>({
  id: 'recount',
  title: 'assets:task.recount',
  icon: <NumberSymbolRegular />,
  target: 'one',
  start: ({ send }) => send(operationApi('recountAssets')),
});

/** The record whose page lists links between system users and assets. */
export type LinkOwner = 'asset' | 'systemuser';

type LinkTask = 'test' | 'push';

function startLinkTask(
  send: Send,
  owner: LinkOwner,
  action: LinkTask,
  id: string,
  others?: string[],
): Promise<StartedTask> {
  return owner === 'asset'
    ? send(operationApi('assetTask'), {
        parameters: { id },
        body: { action: `${action}_system_user`, system_users: others },
      })
    : send(operationApi('systemUserTask'), { parameters: { id }, body: { action, assets: others } });
}

/** Tests or pushes the ticked links of the page's record. */
export function taskOnLinks(owner: LinkOwner, action: LinkTask): Action<SystemUserAssetRow> {
  const other = owner === 'asset' ? 'systemuser' : 'asset';
  return taskAction({
    id: `task.${action}.ticked`,
    ...LOOKS[action],
    target: 'many',
    start: ({ send, rows, row }) =>
      startLinkTask(
        send,
        owner,
        action,
        row[owner],
        rows.map((link) => link[other]),
      ),
  });
}

/** The same for every one of its links. */
export function taskOnAllLinks(owner: LinkOwner, action: LinkTask): Action<Identified> {
  return taskAction({
    id: `task.${action}.all`,
    ...LOOKS[action],
    title: `assets:task.${action}All`,
    target: 'one',
    start: ({ send, row }) => startLinkTask(send, owner, action, row.id),
  });
}

const portForm: FormDefinition<{ port: number }> = {
  groups: [
    {
      fields: [
        {
          ...portField('port'),
          title: 'assets:gateway.port',
          hint: 'assets:gateway.portHint',
          metadata: { type: 'integer', required: true },
        },
      ],
    },
  ],
};

export const testGateway: Action<GatewayRow> = {
  id: 'testGateway',
  ...LOOKS.test,
  target: 'one',
  blocked: needsService('jobs'),
  done: 'assets:gateway.works',
  run: async ({ send, dialogs, row, t }) =>
    (await dialogs.open<boolean>((close) => (
      <FormDialog
        title={t('pair', { name: t('assets:task.test'), value: row.name })}
        mode="new"
        definition={portForm}
        record={row}
        confirm="assets:gateway.test"
        failed="assets:gateway.failed"
        onSubmit={(values) => send(operationApi('testGateway'), { parameters: { id: row.id }, body: values })}
        onClose={close}
      />
    ))) === true,
};
