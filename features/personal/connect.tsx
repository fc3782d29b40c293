import { FolderRegular } from '@fluentui/react-icons/svg/folder';
import { PlugConnectedRegular } from '@fluentui/react-icons/svg/plug-connected';
import { buildUrl, type Parameters, SERVER_PAGES } from '@contract/api/http';
import { type Action, needsService, type Obstacle } from '@kit/actions/action';

/** An asset or an application. Only an asset has protocols. */
type Target = { id: string; org_id?: string; protocols?: string[] };

/** In the organisation that the asset or application belongs to. */
export function openConnection(page: string, target: Target, more?: Parameters): void {
  window.open(buildUrl(page, { ...more, login_to: target.id, oid: target.org_id }), '_blank', 'noopener');
}

export const speaksSsh = ({ protocols }: Partial<Target>): boolean =>
  (protocols ?? []).some((entry) => entry.startsWith('ssh/'));

const needsItsProtocol: Obstacle<Target> = (context) =>
  needsService('terminal')(context) ?? (speaksSsh(context.row) ? undefined : needsService('otherProtocols')(context));

/** Opens the web terminal. `type` is that of an application. */
export function connect(type?: string): Action<Target> {
  return {
    id: 'connect',
    title: 'personal:connect',
    icon: <PlugConnectedRegular />,
    keys: 'c',
    isProminent: true,
    target: 'one',
    blocked: needsItsProtocol,
    run: ({ row }) => openConnection(SERVER_PAGES.webTerminal, row, { type }),
  };
}

/** A core's file manager has no address for one asset. */
export const browseFiles: Action<Target> = {
  id: 'files',
  title: 'navigation:fileManager',
  icon: <FolderRegular />,
  target: 'one',
  access: { permission: 'everyone', extension: 'ownSessions' },
  applies: ({ row }) => speaksSsh(row),
  run: ({ row }) => openConnection(SERVER_PAGES.fileManager, row),
};
