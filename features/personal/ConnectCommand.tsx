import { PlugConnectedRegular } from '@fluentui/react-icons/svg/plug-connected';
import { type ReactNode, useContext } from 'react';
import { SERVER_PAGES } from '@contract/api/http';
import { hasService } from '@contract/settings/publicSettings';
import { type Command, CommandRegistryContext } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import type { Answer } from '@kit/commands/question';
import { useText } from '@kit/text/useText';
import { useViewer } from '@store/hooks';
import { openConnection } from './connect';

function connectTo({ value, row }: Answer): void {
  const organisation = row?.org_id;
  openConnection(SERVER_PAGES.webTerminal, {
    id: value,
    org_id: typeof organisation === 'string' ? organisation : undefined,
  });
}

/** Lets the palette connect to any of the viewer's own assets, from every page and in either area. */
export default function ConnectCommand(): ReactNode {
  const t = useText();
  const registry = useContext(CommandRegistryContext);
  const command: Command = {
    id: 'connectTo',
    title: t('navigation:connectTo'),
    aliases: () => [t('navigation:connectTo', {}, 'en'), t('navigation:connectTo', {}, 'cn'), 'ssh'],
    icon: <PlugConnectedRegular />,
    keys: 'g>c',
    blocked: hasService(useViewer().settings, 'terminal') ? undefined : t('blocked.terminal'),
    asks: {
      questions: [{ title: 'navigation:myAssets', picker: { source: { resource: 'myAssets' } } }],
      finish: ([answer]) => answer && connectTo(answer),
    },
    run: () => registry.ask(command),
  };
  return <CommandScope title={t('navigation:webTerminal')} rank="global" commands={[command]} />;
}
