import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { COMPONENT_STATES, type ComponentMetrics, type ComponentState } from '@contract/sessions/sessions';
import { useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { PHONE } from '@kit/ui/layout';
import { PageFrame } from '@kit/ui/PageFrame';
import { LoadFailure, Loading, Placeholder } from '@kit/ui/Placeholder';
import { Status, type Tone } from '@kit/values/basicFormatters';
import { useOperation } from '@store/hooks';

const NAMES: Readonly<Record<string, string>> = {
  koko: 'KoKo',
  omnidb: 'OmniDB',
  guacamole: 'Guacamole',
  lion: 'Lion',
  xrdp: 'XRDP',
  core: 'Core',
  celery: 'Celery',
};

const LOOKS: Record<ComponentState, { tone: Tone; colour: string }> = {
  normal: { tone: 'good', colour: tokens.colorStatusSuccessBackground3 },
  high: { tone: 'warning', colour: tokens.colorStatusWarningBackground3 },
  critical: { tone: 'bad', colour: tokens.colorStatusDangerBackground3 },
  offline: { tone: 'off', colour: tokens.colorNeutralStroke1 },
};

const useStyles = makeStyles({
  cards: { display: 'grid', gridTemplateColumns: '1fr 1fr', gap: '16px', [PHONE]: { gridTemplateColumns: '1fr' } },
  body: { display: 'flex', alignItems: 'center', gap: '24px' },
  states: { flex: 1, minWidth: 0 },
  bar: { display: 'flex', height: '10px', borderRadius: '5px', overflow: 'hidden' },
  counts: { display: 'flex', flexWrap: 'wrap', gap: '4px 16px', marginTop: '10px' },
  sessions: { textAlign: 'center', color: tokens.colorNeutralForeground3 },
  figure: { display: 'block', fontSize: '32px', lineHeight: '40px', color: tokens.colorNeutralForeground1 },
});

function Component({ metrics }: { metrics: ComponentMetrics }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const name = NAMES[metrics.type] ?? metrics.type;
  return (
    <Card title={t('sessions:component', { name, count: metrics.total })}>
      <div className={styles.body}>
        <div className={styles.states}>
          <div className={styles.bar}>
            {COMPONENT_STATES.map((state) => (
              <span key={state} style={{ flexGrow: metrics[state], backgroundColor: LOOKS[state].colour }} />
            ))}
          </div>
          <div className={styles.counts}>
            {COMPONENT_STATES.map((state) => (
              <Status
                key={state}
                tone={LOOKS[state].tone}
              >{`${t(`sessions:state.${state}`)} ${metrics[state]}`}</Status>
            ))}
          </div>
        </div>
        <div className={styles.sessions}>
          <strong className={styles.figure}>{metrics.session_active}</strong>
          {t('navigation:onlineSessions')}
        </div>
      </div>
    </Card>
  );
}

export default function SystemMonitor(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const { data, error, refetch } = useOperation('componentMetrics');
  const content = (): ReactNode => {
    if (error) return <LoadFailure error={error} onRetry={refetch} />;
    if (!data) return <Loading />;
    if (data.length === 0) return <Placeholder title={t('sessions:noComponents')} />;
    return (
      <div className={styles.cards}>
        {data.map((metrics) => (
          <Component key={metrics.type} metrics={metrics} />
        ))}
      </div>
    );
  };
  return <PageFrame>{content()}</PageFrame>;
}
