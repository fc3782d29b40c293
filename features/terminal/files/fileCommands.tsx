import { ArrowDownloadRegular } from '@fluentui/react-icons/svg/arrow-download';
import { DeleteRegular } from '@fluentui/react-icons/svg/delete';
import { FolderAddRegular } from '@fluentui/react-icons/svg/folder-add';
import { RenameRegular } from '@fluentui/react-icons/svg/rename';
import type { RemoteFile, TerminalLogin } from '@contract/sessions/terminal';
import type { Command } from '@kit/commands/commandRegistry';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import type { Tools } from '@kit/ui/useTools';
import { operationApi } from '@store/operationApi';
import type { Send } from '@store/send';
import { contentUrl, fetchContent } from '../content';

/** Up to this size a file is fetched first, so that a refusal can be shown. A larger one streams to the disk. */
const LARGEST_FETCHED = 32 * 1024 * 1024;

/** The folder that is on screen. */
export interface Place {
  connection: string;
  /** From the SFTP root, ending in a slash. */
  path: string;
  login: TerminalLogin;
  refresh: () => void;
}

const nameForm: FormDefinition<{ name: string }> = {
  groups: [
    {
      fields: [
        {
          field: 'name',
          title: 'terminal:name',
          metadata: { type: 'string', required: true, max_length: 255 },
          validate: (name) => (/\/|^\.\.?$/.test(name) ? 'terminal:invalidName' : undefined),
        },
      ],
    },
  ],
};

export const whyNoUpload = ({ login }: Place, { t }: Tools): string | undefined =>
  login.can_upload ? undefined : t('terminal:blocked.upload');

function askName(tools: Tools, title: string, name: string, use: (name: string) => Promise<unknown>): Promise<unknown> {
  return tools.dialogs.open<boolean>((close) => (
    <FormDialog
      title={title}
      mode="new"
      definition={nameForm}
      record={{ name }}
      onSubmit={(values) => use(values.name ?? '')}
      onClose={close}
    />
  ));
}

async function download({ connection, path }: Place, { name, size }: RemoteFile, send: Send): Promise<void> {
  const parameters = { connection, path: path + name };
  const href =
    size > LARGEST_FETCHED
      ? contentUrl('downloadFile', parameters)
      : URL.createObjectURL(await fetchContent(send, 'downloadFile', parameters));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function newFolderCommand(place: Place, tools: Tools): Command {
  const { connection, path, refresh } = place;
  const title = tools.t('terminal:newFolder');
  const make = (name: string): Promise<void> =>
    tools.send(operationApi('makeFolder'), { parameters: { connection }, body: { path: path + name } }).then(refresh);
  return {
    id: 'newFolder',
    title,
    icon: <FolderAddRegular />,
    keys: 'c',
    blocked: whyNoUpload(place, tools),
    run: () => void askName(tools, title, '', make),
  };
}

export function downloadCommand(place: Place, file: RemoteFile, { t, send, reportFailure }: Tools): Command {
  return {
    id: 'download',
    title: t('terminal:download'),
    icon: <ArrowDownloadRegular />,
    blocked: place.login.can_download ? undefined : t('terminal:blocked.download'),
    run: () => void download(place, file, send).catch((error: unknown) => reportFailure(error)),
  };
}

export function changeCommands(place: Place, { name }: RemoteFile, tools: Tools): Command[] {
  const { connection, path, refresh } = place;
  const { t, send, dialogs, reportFailure } = tools;
  const blocked = whyNoUpload(place, tools);
  const rename = async (newName: string): Promise<void> => {
    if (newName !== name)
      await send(operationApi('renameFile'), {
        parameters: { connection },
        body: { path: path + name, to: path + newName },
      });
    refresh();
  };
  const remove = async (): Promise<void> => {
    const question = { title: t('terminal:deleteQuestion', { name }), body: t('action.deleteWarning') };
    if (!(await dialogs.confirm({ ...question, confirm: t('action.delete'), isDangerous: true }))) return;
    await send(operationApi('removeFile'), { parameters: { connection }, body: { path: path + name } });
    refresh();
  };
  return [
    {
      id: 'rename',
      title: t('terminal:rename'),
      icon: <RenameRegular />,
      keys: 'e',
      blocked,
      run: () => void askName(tools, t('terminal:rename'), name, rename),
    },
    {
      id: 'remove',
      title: t('action.delete'),
      icon: <DeleteRegular />,
      keys: 'delete',
      blocked,
      isDangerous: true,
      run: () => void remove().catch((error: unknown) => reportFailure(error)),
    },
  ];
}
