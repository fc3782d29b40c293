import { Button } from '@fluentui/react-components';
import { PlugDisconnectedRegular } from '@fluentui/react-icons/svg/plug-disconnected';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { LoginChoice, TerminalTarget } from '@contract/sessions/terminal';
import { describeError } from '@kit/text/describeError';
import { useText } from '@kit/text/useText';
import { Loading, Placeholder } from '@kit/ui/Placeholder';
import { useSend } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { FileBrowser } from '../files/FileBrowser';
import { LoginForm } from './LoginForm';
import { Shell } from './Shell';
import type { RunningShell, WorkbenchTab } from './tabs';

interface ConnectionTabProps {
  tab: WorkbenchTab;
  isActive: boolean;
  onOpen: (tab: Omit<WorkbenchTab, 'key'>) => void;
  onChange: (changes: { hostname?: string; running?: RunningShell }) => void;
}

interface AttemptProps extends ConnectionTabProps {
  onAgain: (systemUser?: string) => void;
}

/** Asks what the viewer may do on the asset, then them where there is anything to ask, and connects. */
function Attempt({ tab, isActive, onOpen, onChange, onAgain }: AttemptProps): ReactNode {
  const t = useText();
  const send = useSend();
  const [{ target, error }, setAnswer] = useState<{ target?: TerminalTarget; error?: unknown }>({});
  const [resumed] = useState(tab.running);
  const [given, setGiven] = useState<LoginChoice | undefined>(resumed);
  const load = useEffectEvent(() =>
    send(operationApi('terminalLogins'), { parameters: { asset: tab.asset } }).then(
      (answer) => {
        setAnswer({ target: answer });
        onChange({ hostname: answer.hostname });
      },
      (failure: unknown) => setAnswer({ error: failure }),
    ),
  );
  useEffect(() => void load(), []);

  const usable = target?.logins.filter(({ unavailable }) => !unavailable) ?? [];
  const [first] = usable;
  if (!target && !error) return <Loading />;
  if (!target || !first)
    return (
      <Placeholder
        icon={<PlugDisconnectedRegular />}
        title={t('terminal:cannotConnect')}
        detail={target ? target.logins[0]?.unavailable : describeError(error, t)}
      >
        <Button onClick={() => onAgain()}>{t('retry')}</Button>
      </Placeholder>
    );

  // Whoever asked for one account is not signed in as another unasked.
  const settled = usable.length === 1 && !tab.systemUser ? first : usable.find(({ id }) => id === tab.systemUser);
  const choice = given ?? (settled && !settled.needs_password ? { systemUser: settled.id } : undefined);
  const login = usable.find(({ id }) => id === choice?.systemUser);
  if (!choice || !login) return <LoginForm target={target} initial={settled ?? first} onSubmit={setGiven} />;
  const Content = tab.kind === 'shell' ? Shell : FileBrowser;
  return (
    <Content
      target={target}
      login={login}
      choice={choice}
      isActive={isActive}
      session={given === resumed ? resumed?.session : undefined}
      onSession={(session) =>
        onChange({ running: session ? { session, systemUser: login.id, username: choice.username } : undefined })
      }
      onReconnect={() => onAgain(login.id)}
      onOpen={(kind) => onOpen({ kind, asset: target.id, hostname: target.hostname, systemUser: login.id })}
    />
  );
}

export function ConnectionTab({ tab, ...props }: ConnectionTabProps): ReactNode {
  const [{ number, systemUser }, setAttempt] = useState({ number: 0, systemUser: tab.systemUser });
  return (
    <Attempt
      key={number}
      {...props}
      tab={{ ...tab, systemUser }}
      onAgain={(last) => setAttempt({ number: number + 1, systemUser: last })}
    />
  );
}
