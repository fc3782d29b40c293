import { Button } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { buildUrl, CONSOLE_BASE } from '@contract/api/http';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { PasswordInput } from '@kit/form/inputs/textInputs';
import { Card } from '@kit/ui/Card';
import { useTools } from '@kit/ui/useTools';
import { operationApi } from '@store/operationApi';
import { refreshViewer } from '@store/startUp';

export const CHAT_PROVIDERS = [
  { provider: 'wecom', setting: 'AUTH_WECOM' },
  { provider: 'dingtalk', setting: 'AUTH_DINGTALK' },
  { provider: 'feishu', setting: 'AUTH_FEISHU' },
] as const;

const passwordForm: FormDefinition<{ password: string }> = {
  groups: [
    {
      fields: [
        {
          field: 'password',
          title: 'personal:password.current',
          metadata: { type: 'string', required: true },
          input: PasswordInput,
        },
      ],
    },
  ],
};

/** Links the chat accounts that a core can sign people in with. Either step needs the password first. */
export function ChatAccounts(): ReactNode {
  const { viewer, send, dialogs, dispatch, reportFailure, t } = useTools();
  const enabled = CHAT_PROVIDERS.filter(({ setting }) => viewer.settings[setting]);
  if (enabled.length === 0) return null;
  const toggle = async (provider: string, isBound: boolean, title: string): Promise<void> => {
    const isVerified = await dialogs.open<boolean>((close) => (
      <FormDialog
        title={title}
        mode="new"
        definition={passwordForm}
        confirm="mfa.verify"
        onSubmit={(values) => send(operationApi('verifyPassword'), { body: values })}
        onClose={close}
      />
    ));
    if (!isVerified) return;
    if (!isBound)
      return window.location.assign(
        buildUrl('/core/auth/:provider/qr/bind/', { provider, redirect_url: `${CONSOLE_BASE}/users/profile` }),
      );
    await send(operationApi('unbindChat'), { parameters: { provider } });
    await dispatch(refreshViewer());
  };
  return (
    <Card title={t('personal:chat.title')}>
      {enabled.map(({ provider }) => {
        const isBound = viewer.profile[`is_${provider}_bound`] === true;
        const title = t(isBound ? 'personal:chat.unlink' : 'personal:chat.link', {
          name: t(`personal:channel.${provider}`),
        });
        return (
          <Button key={provider} onClick={() => void toggle(provider, isBound, title).catch(reportFailure)}>
            {title}
          </Button>
        );
      })}
    </Card>
  );
}
