import { makeStyles, Switch } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { hasService } from '@contract/settings/publicSettings';
import { useInTurn } from '@kit/commands/useInTurn';
import { Card } from '@kit/ui/Card';
import { useTools } from '@kit/ui/useTools';
import { operationApi } from '@store/operationApi';
import { refreshViewer } from '@store/startUp';
import { CHAT_PROVIDERS } from './ChatAccounts';

const useStyles = makeStyles({ channel: { marginLeft: '-8px' } });

export function MessageChannels(): ReactNode {
  const styles = useStyles();
  const {
    viewer: { profile, settings },
    send,
    dispatch,
    reportFailure,
    t,
  } = useTools();
  const inTurn = useInTurn();
  const chats = CHAT_PROVIDERS.filter(({ setting }) => settings[setting]).map(({ provider }) => provider);
  const choose = async (channel: string, isOn: boolean): Promise<void> => {
    // The whole list is sent, so it has to be the present one.
    const current = await send(operationApi('profile'));
    const others = current.receive_backends.filter((each) => each !== channel);
    await send(operationApi('chooseMessageChannels'), {
      parameters: { id: profile.id },
      body: { receive_backends: isOn ? [...others, channel] : others },
    });
    await dispatch(refreshViewer());
  };
  return (
    <Card title={t('personal:channels')}>
      {(['site_msg', 'email', ...chats] as const).map((channel) => (
        <Switch
          key={channel}
          className={styles.channel}
          label={t(`personal:channel.${channel}`)}
          checked={profile.receive_backends.includes(channel)}
          disabled={channel === 'site_msg'}
          onChange={(_, { checked }) => void inTurn(() => choose(channel, checked)).catch(reportFailure)}
        />
      ))}
      {!hasService(settings, 'mail') && <span>{t('blocked.mail')}</span>}
    </Card>
  );
}
