import { makeStyles, MessageBar, MessageBarBody } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { buildUrl, SERVER_PAGES } from '@contract/api/http';
import type { EmergencyOffer } from '@contract/endpoints/emergency';
import { readCode } from '@contract/identity/mfa';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import type { FormDefinition } from '@kit/form/definition';
import { FormDialog } from '@kit/form/FormDialog';
import { TextArea, TextInput } from '@kit/form/inputs/textInputs';
import { formatDate } from '@kit/text/dates';
import { Card } from '@kit/ui/Card';
import { PageFrame } from '@kit/ui/PageFrame';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { TextLink } from '@kit/ui/TextLink';
import { type Tools, useTools } from '@kit/ui/useTools';
import { FactRows } from '@kit/values/FactRows';
import { readableNames } from '@kit/values/NameParts';
import { useOperation } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { useRefreshWhile } from './useRefresh';

const useStyles = makeStyles({
  page: {
    display: 'flex',
    flexDirection: 'column',
    gap: '16px',
    maxWidth: '880px',
    overflowY: 'auto',
    paddingBottom: '16px',
    '& a': { whiteSpace: 'normal' },
  },
  text: { margin: 0, whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' },
  buttons: { display: 'flex', flexWrap: 'wrap', gap: '8px' },
});

const takingForm: FormDefinition<{ reason: string; mfa_code: string }> = {
  groups: [
    {
      fields: [
        {
          field: 'reason',
          title: 'emergency:reason',
          hint: 'emergency:hint.reason',
          input: TextArea,
          metadata: { type: 'string', required: true, max_length: 1000 },
        },
        {
          field: 'mfa_code',
          title: 'mfa.code',
          hint: 'emergency:hint.code',
          input: TextInput,
          metadata: { type: 'string', required: true },
          validate: (code) => (readCode(code) ? undefined : 'mfa.wrongLength'),
        },
      ],
    },
  ],
};

function commandsFor({ id, name, minutes, held }: EmergencyOffer, tools: Tools): Command[] {
  const { t, dialogs, send, catalogue, navigate } = tools;
  if (held) {
    const path = catalogue.link('emergencyReviews', 'detail', { id: held.id }) ?? '/';
    const connect = (): void => void window.open(buildUrl(SERVER_PAGES.webTerminal), '_blank', 'noopener');
    return [
      { id: 'connect', title: t('emergency:connect'), run: connect },
      { id: 'review', title: t('emergency:openReview'), path, run: () => void navigate(path) },
    ];
  }
  const take = (): void =>
    void dialogs.open<boolean>((close) => (
      <FormDialog
        title={t('emergency:take.title', { name, minutes })}
        mode="new"
        definition={takingForm}
        confirm="emergency:take"
        failed="emergency:take.failed"
        onSubmit={(body) => send(operationApi('takeEmergencyAccess'), { parameters: { id }, body })}
        onClose={close}
      />
    ));
  return [{ id: 'take', title: t('emergency:take'), run: take }];
}

function Offer({ offer }: { offer: EmergencyOffer }): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { t, language } = tools;
  const commands = commandsFor(offer, tools);
  const facts = [
    { field: 'hosts', label: t('emergency:hosts'), value: offer.hosts },
    { field: 'system_users', label: t('navigation:systemUsers'), value: readableNames(offer.system_users_display) },
    { field: 'minutes', label: t('emergency:lasts'), value: t('emergency:minutes', { minutes: offer.minutes }) },
    { field: 'org_name', label: t('emergency:organisation'), value: offer.org_name },
  ];
  return (
    <Card title={t('emergency:rule', { name: offer.name })}>
      <CommandScope
        title={offer.name}
        rank="page"
        commands={commands.map((command) => ({ ...command, id: `${command.id}.${offer.id}`, hint: offer.name }))}
      />
      {offer.comment && <p className={styles.text}>{offer.comment}</p>}
      <FactRows rows={facts} />
      {offer.held && (
        <MessageBar intent="warning" layout="multiline">
          <MessageBarBody>
            {t('emergency:held', { time: formatDate(offer.held.date_expired, language) })}
          </MessageBarBody>
        </MessageBar>
      )}
      <div className={styles.buttons}>
        {commands.map((command, index) => (
          <CommandButton key={index} command={command} appearance={index === 0 ? 'primary' : undefined} />
        ))}
      </div>
    </Card>
  );
}

export default function EmergencyPage(): ReactNode {
  const styles = useStyles();
  const { t, viewer, catalogue } = useTools();
  const { data: offers, error, refetch } = useOperation('emergencyOffers');
  useRefreshWhile(offers?.some(({ held }) => held) ?? false);
  if (!offers) return <PageFrame>{error ? <LoadFailure error={error} onRetry={refetch} /> : <Loading />}</PageFrame>;
  const hasMfa = viewer.profile.mfa_enabled && viewer.profile.is_otp_secret_key_bound;
  return (
    <PageFrame>
      <div className={styles.page}>
        <p className={styles.text}>{t('emergency:introduction')}</p>
        {!hasMfa && (
          <MessageBar intent="error" layout="multiline">
            <MessageBarBody>
              <TextLink to={catalogue.linkToPage('profile')}>{t('emergency:needsMfa')}</TextLink>
            </MessageBarBody>
          </MessageBar>
        )}
        {offers.length === 0 && <Placeholder title={t('emergency:notNamed')} />}
        {offers.map((offer) => (
          <Offer key={offer.id} offer={offer} />
        ))}
      </div>
    </PageFrame>
  );
}
