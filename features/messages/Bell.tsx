import { AlertRegular } from '@fluentui/react-icons/svg/alert';
import { lazy, type ReactNode, useEffect, useEffectEvent } from 'react';
import { LANGUAGES } from '@contract/text/language';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { CountButton } from '@kit/ui/CountButton';
import { useTools } from '@kit/ui/useTools';
import { useAppSelector } from '@store/hooks';
import { useInbox } from './inbox';

const Drawer = lazy(() => import('./Drawer'));

export default function Bell(): ReactNode {
  const { dialogs, notify, t } = useTools();
  const isSignedIn = useAppSelector(({ viewer }) => viewer.signIn === 'valid');
  const { unread: count = 0, isCutOff = false } = useInbox(isSignedIn) ?? {};
  const onOutage = useEffectEvent((): void => notify({ intent: 'warning', text: t('messages:disconnected') }));
  useEffect(() => {
    if (isCutOff) onOutage();
  }, [isCutOff]);

  const command: Command = {
    id: 'messages',
    title: t('messages:title'),
    aliases: () => LANGUAGES.map((language) => t('messages:title', undefined, language)),
    icon: <AlertRegular />,
    keys: 'g>m',
    run: () => void dialogs.open((close) => <Drawer onClose={close} />),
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
