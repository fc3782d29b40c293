import { PlugConnectedRegular } from '@fluentui/react-icons/svg/plug-connected';
import { buildUrl, SERVER_PAGES } from '@contract/http';
import { textOf } from '@contract/json';
import { type Action, needsService } from '@kit/actions/action';

/** Opens the web terminal, in the organisation that the asset or application belongs to. */
export function connect(type?: string): Action {
  return {
    id: 'connect',
    title: 'personal:connect',
    icon: <PlugConnectedRegular />,
    keys: 'c',
    target: 'one',
    blocked: needsService('terminal'),
    run: ({ row }) =>
      void window.open(
        buildUrl(SERVER_PAGES.webTerminal, { type, login_to: textOf(row.id), oid: textOf(row.org_id) }),
        '_blank',
        'noopener',
      ),
  };
}
