import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { ShieldCheckmarkRegular } from '@fluentui/react-icons/svg/shield-checkmark';
import type { ReactNode } from 'react';
import type { UserRow } from '@contract/endpoints/identity';
import type { AssetPermissionRow } from '@contract/endpoints/permissions';
import { MORE_USER_COLUMNS } from '@features/users/public';
import type { Action } from '@kit/actions/action';
import { listTab } from '@kit/detail/listTab';
import type { ShownRecord } from '@kit/detail/record';
import type { ListDefinition } from '@kit/list/definition';
import { ResourceList } from '@kit/list/ResourceList';
import { Card } from '@kit/ui/Card';
import { Modal } from '@kit/ui/Modal';
import { LoadFailure } from '@kit/ui/Placeholder';
import { TextLink } from '@kit/ui/TextLink';
import { type Tools, useTools } from '@kit/ui/useTools';
import { usePage } from '@store/hooks';
import type { Source } from '@store/send';

type RuleSource = Source<'assetUserRules' | 'assetGroupRules'>;

const useStyles = makeStyles({
  group: { display: 'flex', alignItems: 'center', justifyContent: 'space-between', gap: '8px' },
  note: { color: tokens.colorNeutralForeground3 },
});

const rules: ListDefinition<AssetPermissionRow> = {
  id: 'rulesOfHolder',
  columns: ['name', 'is_valid', 'created_by', 'date_created'],
};

function RulesDialog({ name, source, onClose }: { name: string; source: RuleSource; onClose: () => void }): ReactNode {
  const { t } = useTools();
  return (
    <Modal
      title={t('permissions:rulesOf', { name })}
      size="wide"
      onClose={onClose}
      buttons={<Button onClick={() => onClose()}>{t('close')}</Button>}
    >
      <ResourceList source={source} screens="assetPermissions" definition={rules} />
    </Modal>
  );
}

function showRules(name: string, source: RuleSource, { dialogs }: Tools): Promise<unknown> {
  return dialogs.open((close) => <RulesDialog name={name} source={source} onClose={close} />);
}

const viewRules: Action<UserRow> = {
  id: 'viewRules',
  title: 'permissions:viewRules',
  icon: <ShieldCheckmarkRegular />,
  target: 'one',
  run: (context) =>
    showRules(
      context.row.name,
      { resource: 'assetUserRules', parameters: { ...context.source.parameters, user: context.row.id } },
      context,
    ),
};

function GroupsCard({ id: asset }: ShownRecord): ReactNode {
  const styles = useStyles();
  const tools = useTools();
  const { catalogue, t } = tools;

  const { data, error, refetch } = usePage({ resource: 'assetGroups', parameters: { asset } });
  return (
    <Card title={t('navigation:groups')}>
      {error && <LoadFailure error={error} onRetry={refetch} />}
      {data?.results.map((group) => {
        const id = group.id;
        const name = group.name;
        return (
          <div key={id} className={styles.group}>
            <TextLink to={catalogue.link('groups', 'detail', { id })}>{name}</TextLink>
            <Button
              size="small"
              aria-label={t('permissions:rulesOf', { name })}
              onClick={() =>
                void showRules(name, { resource: 'assetGroupRules', parameters: { asset, group: id } }, tools)
              }
            >
              {t('permissions:viewRules')}
            </Button>
          </div>
        );
      })}
      <span className={styles.note}>{t('permissions:holdersNote')}</span>
    </Card>
  );
}

const definition: ListDefinition<UserRow> = {
  id: 'ruleHolders',
  columns: ['name', 'username', 'source', 'is_valid'],
  more: ['groups_display', 'total_role_display', ...MORE_USER_COLUMNS],
  locked: ['username'],
  actions: [viewRules],
};

export default listTab(
  ({ id }) => ({ source: { resource: 'assetUsers', parameters: { asset: id } }, screens: 'users', definition }),
  [GroupsCard],
);
