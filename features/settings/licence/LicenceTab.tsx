import { makeStyles, MessageBar, MessageBarBody, tokens } from '@fluentui/react-components';
import { Fragment, type ReactNode, useState } from 'react';
import { safeUrl } from '@contract/api/http';
import type { Licence } from '@contract/endpoints/settings';
import { hasExtension, isLicensed } from '@contract/settings/publicSettings';
import { CommandButton } from '@kit/commands/CommandControls';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { Card } from '@kit/ui/Card';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { type Tools, useTools } from '@kit/ui/useTools';
import { PlainText } from '@kit/values/basicFormatters';
import { useOperation } from '@store/hooks';
import { operationApi } from '@store/operationApi';
import { refreshViewer } from '@store/startUp';

const FACTS = ['edition', 'corporation', 'subscription_id', 'date_expired', 'asset_count'] as const;

const useStyles = makeStyles({
  root: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 620px)',
    gap: '16px',
    padding: '8px 0 24px',
    overflowY: 'auto',
  },
  facts: {
    display: 'grid',
    gridTemplateColumns: 'auto minmax(0, 1fr)',
    gap: '10px 32px',
    margin: 0,
    '& dd': { margin: 0 },
  },
  label: { color: tokens.colorNeutralForeground3 },
  buttons: { display: 'flex', flexWrap: 'wrap', gap: '8px' },
});

async function importLicence(file: File, { send, dialogs, dispatch, notify, reportFailure, t }: Tools): Promise<void> {
  const question = { title: t('settings:licence.importQuestion'), body: t('settings:licence.importWarning') };
  if (!(await dialogs.confirm({ ...question, names: [file.name], confirm: t('action.import') }))) return;
  const body = new FormData();
  body.set('file', file);
  try {
    // A refused file gets a success code too.
    const { status, msg } = await send(operationApi('importLicence'), { body });
    if (status) await dispatch(refreshViewer());
    notify({ intent: status ? 'success' : 'error', text: msg });
  } catch (error) {
    reportFailure(error, t('settings:licence.failed'));
  }
}

async function removeLicence({ send, dialogs, dispatch, reportFailure, t }: Tools): Promise<void> {
  const question = { title: t('settings:licence.removeQuestion'), body: t('settings:licence.removeWarning') };
  if (!(await dialogs.confirm({ ...question, confirm: t('action.unlink'), isDangerous: true }))) return;
  try {
    await send(operationApi('removeLicence'));
    await dispatch(refreshViewer());
  } catch (error) {
    reportFailure(error, t('settings:licence.failed'));
  }
}

export default function LicenceTab(): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const {
    viewer: { settings },
    t,
  } = tools;
  const [chooser, setChooser] = useState<HTMLInputElement | null>(null);
  const { data, error, refetch } = useOperation('licence', undefined, settings.XPACK_ENABLED);
  if (error) return <LoadFailure error={error} onRetry={refetch} />;
  if (settings.XPACK_ENABLED && !data) return <Loading />;

  const isShown = isLicensed(settings) || data?.date_expired;
  const licence: Licence = data && isShown ? data : { edition: t('footer.community') };
  const support = safeUrl(settings.HELP_SUPPORT_URL);
  const commands: Command[] = [
    {
      id: 'import',
      title: t('settings:licence.import'),
      blocked: settings.XPACK_ENABLED ? undefined : t('settings:licence.noAddOn'),
      run: () => chooser?.click(),
    },
    ...(hasExtension(settings, 'removableLicence')
      ? [{ id: 'remove', title: t('settings:licence.remove'), run: () => void removeLicence(tools) }]
      : []),
    ...(support
      ? [{ id: 'support', title: t('shell.support'), run: () => void window.open(support, '_blank', 'noopener') }]
      : []),
  ];
  return (
    <div className={styles.root}>
      <CommandScope title={t('settings:tab.licence')} rank="part" commands={commands} />
      {!isLicensed(settings) && (
        <MessageBar layout="multiline">
          <MessageBarBody>{t('settings:licence.invitation')}</MessageBarBody>
        </MessageBar>
      )}
      <Card title={t('settings:tab.licence')}>
        <dl className={styles.facts}>
          {FACTS.filter((name) => name in licence).map((name) => (
            <Fragment key={name}>
              <dt className={styles.label}>{t(`settings:licence.${name}`)}</dt>
              <dd>
                <PlainText text={licence[name]?.toString() ?? ''} />
              </dd>
            </Fragment>
          ))}
        </dl>
      </Card>
      <div className={styles.buttons}>
        {commands.map((command, index) => (
          <CommandButton key={command.id} command={command} appearance={index === 0 ? 'primary' : undefined} />
        ))}
      </div>
      <input
        ref={setChooser}
        type="file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          // So that the same file can be chosen again once it has been mended.
          target.value = '';
          if (file) void importLicence(file, tools);
        }}
      />
    </div>
  );
}
