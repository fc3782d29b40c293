import { PlugConnectedRegular } from '@fluentui/react-icons/svg/plug-connected';
import { type ReactNode, useContext } from 'react';
import { SERVER_PAGES } from '@contract/api/http';
import { hasService } from '@contract/settings/publicSettings';
import { valueIfAny } from '@kit/commands/asking';
import { type Command, CommandRegistryContext } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import type { Answer } from '@kit/commands/question';
import { useCatalogue } from '@kit/registry/catalogue';
import { useText } from '@kit/text/useText';
import { useViewer } from '@store/hooks';
import { accountQuestion } from './accountQuestion';
import { openConnection } from './connect';

function connectTo({ value, row }: Answer, account: Answer | undefined): void {
  const organisation = row?.org_id;
  const target = { id: value, org_id: typeof organisation === 'string' ? organisation : undefined };
  openConnection(SERVER_PAGES.webTerminal, target, { system_user: valueIfAny(account) });
}

/** Lets the palette connect to any of the viewer's own assets, from every page and in either area. */
export default function ConnectCommand(): ReactNode {
  const t = useText();
  const registry = useContext(CommandRegistryContext);
  const command: Command = {
    id: 'connect',
    title: t('navigation:connectTo'),
    aliases: () => [t('navigation:connectTo', {}, 'en'), t('navigation:connectTo', {}, 'cn')],
    icon: <PlugConnectedRegular />,
    keys: 'g>c',
    // Whoever has no page for a host means to connect to it.
    isProminent: useCatalogue().linkToPage('myAssets') ? true : undefined,
    blocked: hasService(useViewer().settings, 'terminal') ? undefined : t('blocked.terminal'),
    asks: {
      questions: [
        { title: 'navigation:myAssets', role: 'navigation:assets.noun', picker: { source: { resource: 'myAssets' } } },
        accountQuestion,
      ],
      finish: ([host, account]) => host && connectTo(host, account),
    },
    run: () => registry.ask(command),
  };
  return <CommandScope title={t('navigation:webTerminal')} rank="global" commands={[command]} />;
}
