import { Button, makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { ResourceName } from '@contract/endpoints';
import { isImportable } from '@spreadsheets/columns';
import { FORMATS } from '@spreadsheets/limits';
import { useExport } from '@kit/transfer/export/useExport';
import { Notice } from '@kit/transfer/Notice';
import { describeFailure } from '@kit/transfer/wording';
import { Card } from '@kit/ui/Card';
import { PageFrame } from '@kit/ui/PageFrame';
import { TextLink } from '@kit/ui/TextLink';
import { useTools } from '@kit/ui/useTools';
import { useMetadata } from '@store/hooks';

/** Those with a list page of their own. Gateways and command rules have their templates in their import dialogs. */
const LISTS = [
  ...(['users', 'groups', 'assets', 'labels', 'domains', 'systemUsers', 'platforms'] as const),
  ...(['assetPermissions', 'applicationPermissions'] as const),
] satisfies ResourceName[];

const useStyles = makeStyles({
  intro: { margin: '0 0 16px', color: tokens.colorNeutralForeground2 },
  cards: { display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(min(300px, 100%), 1fr))', gap: '16px' },
  required: { flexGrow: 1, minHeight: '20px', color: tokens.colorNeutralForeground3 },
  buttons: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '8px', '& a': { marginLeft: 'auto' } },
});

function TemplateCard({ resource, path }: { resource: (typeof LISTS)[number]; path: string }): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { t } = tools;
  const source = { resource };
  const metadata = useMetadata(source);
  const { progress, error, start } = useExport(tools);
  const fields = metadata.data?.actions.POST;
  const required = Object.entries(fields ?? {}).filter(([name, field]) => field.required && isImportable(name, field));
  const failure = error ?? metadata.error;
  return (
    <Card title={t(`navigation:${resource}`)}>
      <span className={styles.required}>
        {fields &&
          t('transfer:template.required', { names: required.map(([name, { label }]) => label ?? name).join(', ') })}
      </span>
      <div className={styles.buttons}>
        {FORMATS.map((format) => (
          <Button
            key={format}
            size="small"
            disabledFocusable={!fields || !!progress}
            onClick={() => void (fields && start({ source, fields, format, template: 'import' }))}
          >
            {t(`transfer:format.${format}`)}
          </Button>
        ))}
        <TextLink to={path}>{t('transfer:template.openList')}</TextLink>
      </div>
      {failure !== undefined && <Notice intent="error">{describeFailure(failure, t)}</Notice>}
    </Card>
  );
}

export default function TemplatesPage(): ReactNode {
  const styles = useStyles();
  const { t, catalogue } = useTools();
  return (
    <PageFrame>
      <p className={styles.intro}>{t('transfer:template.intro')}</p>
      <div className={styles.cards}>
        {LISTS.map((resource) => {
          const path = catalogue.link(resource, 'list');
          return path && <TemplateCard key={resource} resource={resource} path={path} />;
        })}
      </div>
    </PageFrame>
  );
}
