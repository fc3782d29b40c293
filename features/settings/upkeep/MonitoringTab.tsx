import { Link, makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { OPERATIONS } from '@contract/endpoints';
import type { MetricsTokenRow } from '@contract/endpoints/upkeep';
import type { Action } from '@kit/actions/action';
import { create, remove } from '@kit/actions/standard';
import { CommandScope } from '@kit/commands/CommandScope';
import { FormDialog } from '@kit/form/FormDialog';
import type { ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { useText } from '@kit/text/useText';
import { CodeValue } from '@kit/values/basicFormatters';
import { FactsDialog } from '@kit/values/interactiveFormatters';
import { operationApi } from '@store/operationApi';

const source = { resource: 'metricsTokens' } as const;

const useStyles = makeStyles({
  introduction: { flexShrink: 0, display: 'grid', justifyItems: 'start', gap: '4px', padding: '8px 0' },
  note: { margin: 0, color: tokens.colorNeutralForeground3 },
});

type NewToken = MetricsTokenRow & { token: string };

const createToken: Action<MetricsTokenRow> = {
  id: 'create',
  title: 'settings:metrics.create',
  icon: create.icon,
  keys: create.keys,
  target: 'none',
  async run({ send, dialogs, t }) {
    const made: NewToken[] = [];
    await dialogs.open<boolean>((close) => (
      <FormDialog<MetricsTokenRow>
        title={t('settings:metrics.create')}
        mode="new"
        source={source}
        definition={{ groups: [{ fields: ['name'] }] }}
        onSubmit={async ({ name }) => made.push(await send(operationApi('createMetricsToken'), { body: { name } }))}
        onClose={close}
      />
    ));
    const [row] = made;
    if (!row) return false;
    return dialogs.open((close) => (
      <FactsDialog
        title={t('settings:metrics.copyNow')}
        source={source}
        row={row}
        facts={['name', { field: 'token', title: 'settings:metrics.token', cell: CodeValue }]}
        onClose={close}
      />
    ));
  },
};

const definition: ListDefinition<MetricsTokenRow> = {
  id: 'metricsTokens',
  columns: ['name', 'created_by', 'date_created'],
  actions: [createToken, remove],
  empty: 'settings:metrics.empty',
};

export default function MonitoringTab(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const reference = { title: t('settings:metrics.reference'), path: OPERATIONS.apiReference.path };
  const openReference = (): void => void window.open(reference.path, '_blank', 'noopener');
  return (
    <>
      <CommandScope
        title={t('settings:tab.monitoring')}
        rank="part"
        commands={[{ id: 'apiReference', title: reference.title, run: openReference }]}
      />
      <div className={styles.introduction}>
        <p className={styles.note}>
          {t('settings:metrics.introduction')}{' '}
          <Link inline href={reference.path} target="_blank">
            {reference.title}
          </Link>
        </p>
        <CodeValue value={window.location.origin + OPERATIONS.metrics.path} />
      </div>
      <ResourceList source={source} definition={definition} />
    </>
  );
}
