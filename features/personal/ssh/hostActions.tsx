import { ArrowDownloadRegular } from '@fluentui/react-icons/svg/arrow-download';
import { WindowConsoleRegular } from '@fluentui/react-icons/svg/window-console';
import { OPERATIONS } from '@contract/endpoints';
import type { GrantedAssetRow } from '@contract/endpoints/permissions';
import type { Action } from '@kit/actions/action';
import { saveBlob } from '@kit/ui/saveBlob';
import { copyAndSay } from '@kit/ui/clipboard';
import { lazyPart } from '@kit/ui/lazyPart';
import { downloadFile } from '@store/files';
import { operationApi } from '@store/operationApi';
import { speaksSsh } from '../connect';

const access = { permission: 'everyone', extension: 'sshListener' } as const;

const CommandsDialog = lazyPart(() => import('./CommandsDialog'));

export const copySshCommand: Action<GrantedAssetRow> = {
  id: 'copySshCommand',
  title: 'personal:ssh.copy',
  icon: <WindowConsoleRegular />,
  target: 'one',
  access,
  applies: ({ row }) => speaksSsh(row),
  async run(context) {
    const { send, dialogs, row, t } = context;
    const answer = await send(operationApi('sshCommands'), { parameters: { asset: row.id } });
    const [only, another] = answer.commands;
    if (only && !another) copyAndSay(only.command, context, t('personal:ssh.copied', { command: only.command }));
    else await dialogs.open((close) => <CommandsDialog host={row.hostname} {...answer} onClose={close} />);
  },
};

export const downloadSshConfig: Action = {
  id: 'downloadSshConfig',
  title: 'personal:ssh.config',
  icon: <ArrowDownloadRegular />,
  target: 'none',
  access,
  done: 'personal:ssh.configSaved',
  async run({ send }) {
    const response = await send(downloadFile, { url: OPERATIONS.sshConfig.path });
    saveBlob('gatehouse.conf', new Blob([await response.text()], { type: 'application/octet-stream' }));
  },
};
