import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { isInRoot } from '@kit/registry/access';
import { Card } from '@kit/ui/Card';
import { Placeholder } from '@kit/ui/Placeholder';
import { TextLink } from '@kit/ui/TextLink';
import { useTools } from '@kit/ui/useTools';

const STEPS = ['assets', 'systemUsers', 'users', 'assetPermissions'] as const;

const useStyles = makeStyles({
  steps: { margin: 0, paddingLeft: '20px', display: 'grid', gap: '14px' },
  detail: { display: 'block', color: tokens.colorNeutralForeground3 },
});

/** Stands in for the charts until there is something to draw. */
export function FirstSteps(): ReactNode {
  const styles = useStyles();
  const { t, catalogue, viewer } = useTools();
  if (!catalogue.link('assets', 'create'))
    return <Placeholder title={t('dashboard:empty')} detail={t('dashboard:emptyHint')} />;
  return (
    <Card title={t('dashboard:firstSteps')}>
      <ol className={styles.steps}>
        {STEPS.map((resource) => (
          <li key={resource}>
            <TextLink to={catalogue.link(resource, isInRoot(viewer) ? 'list' : 'create')}>
              {t(`dashboard:step.${resource}`)}
            </TextLink>
            <span className={styles.detail}>{t(`dashboard:step.${resource}.detail`)}</span>
          </li>
        ))}
        <li>
          {t('dashboard:step.connect')}
          <span className={styles.detail}>{t('dashboard:step.connect.detail')}</span>
        </li>
      </ol>
    </Card>
  );
}
