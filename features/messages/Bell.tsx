import { AlertRegular } from '@fluentui/react-icons/svg/alert';
import { lazy, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { LANGUAGES } from '@contract/text/language';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { CountButton } from '@kit/ui/CountButton';
import { useTools } from '@kit/ui/useTools';
import { api } from '@store/api';
import { useAppSelector } from '@store/hooks';
import { watchUnreadCount } from './socket';

const Drawer = lazy(() => import('./Drawer'));

export default function Bell(): ReactNode {
  const { dialogs, dispatch, notify, t } = useTools();
  const isSignedIn = useAppSelector(({ viewer }) => viewer.signIn === 'valid');
  const [count, setCount] = useState(0);
  const onCount = useEffectEvent((unread: number, isFirst: boolean): void => {
    setCount(unread);
    // Most messages are about a ticket, and an approved one has brought access with it.
    if (!isFirst)
      dispatch(api.util.invalidateTags(['siteMessages', 'tickets', 'assetPermissions', 'applicationPermissions']));
  });
  const onOutage = useEffectEvent((): void => notify({ intent: 'warning', text: t('messages:disconnected') }));
  useEffect(() => (isSignedIn ? watchUnreadCount({ onCount, onOutage }) : undefined), [isSignedIn]);

  const command: Command = {
    id: 'messages',
    title: t('messages:title'),
    aliases: () => LANGUAGES.map((language) => t('messages:title', undefined, language)),
    icon: <AlertRegular />,
    keys: 'g>m',
    run: () => void dialogs.open((close) => <Drawer onCount={setCount} onClose={close} />),
  };
  return (
    <>
      <CommandScope title={t('palette.goTo')} rank="global" commands={[command]} />
      <CountButton
        command={command}
        count={count}
        label={count > 0 ? t('messages:unread', { count }) : command.title}
      />
    </>
  );
}
