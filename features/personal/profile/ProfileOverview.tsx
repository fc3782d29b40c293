import { makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { SERVER_PAGES } from '@contract/api/http';
import type { Profile } from '@contract/identity/identity';
import { hasExtension } from '@contract/settings/publicSettings';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { FoldingFacts } from '@kit/detail/FoldingFacts';
import { WithCards } from '@kit/detail/overview';
import { Card } from '@kit/ui/Card';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { type Tools, useTools } from '@kit/ui/useTools';
import { CodeValue } from '@kit/values/basicFormatters';
import { type FactList, Facts } from '@kit/values/Facts';
import { useOperation, useViewer } from '@store/hooks';
import { ChatAccounts } from './ChatAccounts';
import { MessageChannels } from './MessageChannels';
import { mfaCommand, MfaValue } from './mfa';

const FACTS: FactList<Profile> = [
  'username',
  'name',
  'role',
  'email',
  'is_active',
  'public_key_comment',
  { field: 'public_key_hash_md5', cell: CodeValue },
  { field: 'mfa_level', cell: MfaValue },
  'source',
  'date_joined',
  'last_login',
  'date_password_last_updated',
  'date_expired',
  'groups_display',
  'comment',
];

const useStyles = makeStyles({ buttons: { display: 'flex', flexWrap: 'wrap', gap: '8px' } });

export const passwordObstacle = ({ viewer, t }: Tools): string | undefined =>
  viewer.profile.source === 'local' ? undefined : t('users:blocked.notLocal');
export const keyObstacle = ({ viewer, t }: Tools): string | undefined =>
  viewer.profile.can_public_key_auth ? undefined : t('users:blocked.noKeys');

export const hasKeyList = ({ viewer }: Tools): boolean => hasExtension(viewer.settings, 'publicKeys');

export function generateKeyCommand(tools: Tools): Command {
  const { dialogs, t } = tools;
  const title = t('personal:key.generate');
  const run = async (): Promise<void> => {
    const question = {
      title: t('personal:key.generateQuestion'),
      body: t(hasKeyList(tools) ? 'personal:key.generateAnother' : 'personal:key.generateWarning'),
      confirm: title,
      isDangerous: true,
    };
    if (await dialogs.confirm(question)) window.open(SERVER_PAGES.generateKey, '_blank', 'noopener');
  };
  return { id: 'generateKey', title, blocked: keyObstacle(tools), run: () => void run() };
}

/** The viewer's profile dates from the start of the visit, and an admin may have changed it since. */
function useFreshProfile(): Profile {
  const { profile } = useViewer();
  return useOperation('profile').data ?? profile;
}

function SignInCard(): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const profile = useFreshProfile();
  const { navigate, t } = tools;
  const openTab = (key: string) => (): void => void navigate(`?activeTab=${key}`, { replace: true });
  const commands: Command[] = [
    mfaCommand(profile, tools),
    { id: 'password', title: t('password.change'), blocked: passwordObstacle(tools), run: openTab('PasswordUpdate') },
    {
      id: 'key',
      title: t(hasKeyList(tools) ? 'personal:key.manage' : 'personal:key.change'),
      blocked: keyObstacle(tools),
      run: openTab('SSHUpdate'),
    },
    generateKeyCommand(tools),
  ];
  return (
    <Card title={t('group.authentication')}>
      <CommandScope title={t('group.authentication')} rank="part" commands={commands} />
      <div className={styles.buttons}>
        {commands.map((command) => (
          <CommandButton key={command.id} command={command} />
        ))}
      </div>
    </Card>
  );
}

const CARDS = [SignInCard, ChatAccounts, MessageChannels];

export function ProfileOverview(): ReactNode {
  const { t } = useTools();
  const { data, error, refetch } = useOperation('profileMetadata');
  const profile = useFreshProfile();
  if (!data) return error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />;
  return (
    <WithCards cards={CARDS} cardProps={{}}>
      <Card title={t('detail.facts')}>
        <FoldingFacts>
          <Facts resource="users" row={profile} facts={FACTS} fields={data.actions.GET} />
        </FoldingFacts>
      </Card>
    </WithCards>
  );
}
