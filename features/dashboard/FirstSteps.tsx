import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { isInRoot } from '@kit/registry/access';
import { Card } from '@kit/ui/Card';
import { Placeholder } from '@kit/ui/Placeholder';
import { TextLink } from '@kit/ui/TextLink';
import { useTools } from '@kit/ui/useTools';
import { Status } from '@kit/values/basicFormatters';
import { usePage } from '@store/hooks';

const STEPS = ['assets', 'systemUsers', 'users', 'assetPermissions'] as const;

/** Where one form makes the asset and its system user. */
const SHORT_STEPS = ['host', 'users', 'assetPermissions'] as const;

type Counted = (typeof STEPS)[number];
type StepName = Counted | 'host';

const useStyles = makeStyles({
  steps: { margin: 0, paddingLeft: '20px', display: 'grid', gap: '14px' },
  head: { display: 'flex', gap: '12px' },
  detail: { display: 'block', color: tokens.colorNeutralForeground3 },
});

/** Undefined until it is known, and for a viewer who may not list them. */
export function useCount(resource: Counted): number | undefined {
  const isListed = useTools().catalogue.link(resource, 'list') !== undefined;
  return usePage({ resource, parameters: { limit: 1 } }, isListed).data?.count;
}

function Step({ name }: { name: StepName }): ReactNode {
  const styles = useStyles();
  const { t, catalogue, viewer } = useTools();
  const resource = name === 'host' ? 'assets' : name;
  const to =
    name === 'host' ? catalogue.linkToPage('addHost') : catalogue.link(resource, isInRoot(viewer) ? 'list' : 'create');
  // The admin who reads this is a user already.
  const isDone = (useCount(resource) ?? 0) > (resource === 'users' ? 1 : 0);
  return (
    <li>
      <span className={styles.head}>
        <TextLink to={to}>{t(`dashboard:step.${name}`)}</TextLink>
        {isDone && <Status tone="good">{t('dashboard:step.done')}</Status>}
      </span>
      <span className={styles.detail}>{t(`dashboard:step.${name}.detail`)}</span>
    </li>
  );
}

/** What has to be set up before anybody can connect. */
export function FirstSteps(): ReactNode {
  const styles = useStyles();
  const { t, catalogue, viewer } = useTools();
  const canAddHost = !isInRoot(viewer) && catalogue.linkToPage('addHost') !== undefined;
  if (!catalogue.link('assets', 'create'))
    return <Placeholder title={t('dashboard:empty')} detail={t('dashboard:emptyHint')} />;
  return (
    <Card title={t('dashboard:firstSteps')}>
      <ol className={styles.steps}>
        {(canAddHost ? SHORT_STEPS : STEPS).map((name) => (
          <Step key={name} name={name} />
        ))}
        <li>
          {t('dashboard:step.connect')}
          <span className={styles.detail}>{t('dashboard:step.connect.detail')}</span>
        </li>
      </ol>
    </Card>
  );
}
