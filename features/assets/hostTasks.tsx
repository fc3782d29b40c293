import { ArrowSyncRegular } from '@fluentui/react-icons/svg/arrow-sync';
import { ArrowUploadRegular } from '@fluentui/react-icons/svg/arrow-upload';
import { NumberSymbolRegular } from '@fluentui/react-icons/svg/number-symbol';
import { PlugConnectedRegular } from '@fluentui/react-icons/svg/plug-connected';
import { textOf } from '@contract/api/json';
import { taskAction } from '@features/jobs/public';
import { type Action, needsService } from '@kit/actions/action';
import { portField } from '@kit/form/commonFields';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { operationApi } from '@store/operationApi';

const LOOKS = {
  test: { title: 'assets:task.test', icon: <PlugConnectedRegular /> },
  refresh: { title: 'assets:task.refresh', icon: <ArrowSyncRegular /> },
  push: { title: 'assets:task.push', icon: <ArrowUploadRegular /> },
} as const;

/** For one asset, or for all that lie in a node. */
export const hostTasks = (operation: 'assetTask' | 'nodeTask'): Action[] =>
  (['test', 'refresh'] as const).map((action) =>
    taskAction({
      id: `task.${action}`,
      ...LOOKS[action],
      target: 'one',
      start: ({ send, row }) => send(operationApi(operation), { parameters: { id: textOf(row.id) }, body: { action } }),
    }),
  );

export const recountAssets = taskAction({
  id: 'recount',
  title: 'assets:task.recount',
  icon: <NumberSymbolRegular />,
  target: 'one',
  start: ({ send }) => send(operationApi('recountAssets')),
});

/** The record whose page lists links between system users and assets. */
export type LinkOwner = 'asset' | 'systemuser';

/** Tests or pushes the ticked links of the page's record, or with `all` every one of them. */
export function linkTask(owner: LinkOwner, action: 'test' | 'push', extent: 'ticked' | 'all'): Action {
  return taskAction({
    id: `task.${action}.${extent}`,
    ...LOOKS[action],
    ...(extent === 'all' && { title: `assets:task.${action}All` }),
    target: extent === 'all' ? 'one' : 'many',
    start({ send, rows, row }) {
      const id = textOf(extent === 'all' ? row.id : row[owner]);
      const ends = (end: LinkOwner): string[] | undefined =>
        extent === 'all' ? undefined : rows.map((link) => textOf(link[end]));
      return owner === 'asset'
        ? send(operationApi('assetTask'), {
            parameters: { id },
            body: { action: `${action}_system_user`, system_users: ends('systemuser') },
          })
        : send(operationApi('systemUserTask'), { parameters: { id }, body: { action, assets: ends('asset') } });
    },
  });
}

const portForm: FormDefinition = {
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

export const testGateway: Action = {
  id: 'testGateway',
  ...LOOKS.test,
  target: 'one',
  blocked: needsService('jobs'),
  done: 'assets:gateway.works',
  run: async ({ send, dialogs, row, t }) =>
    (await dialogs.open<boolean>((close) => (
      <FormDialog
        title={t('pair', { name: t('assets:task.test'), value: textOf(row.name) })}
        mode="new"
        definition={portForm}
        record={row}
        confirm="assets:gateway.test"
        failed="assets:gateway.failed"
        onSubmit={(values) => send(operationApi('testGateway'), { parameters: { id: textOf(row.id) }, body: values })}
        onClose={close}
      />
    ))) === true,
};
