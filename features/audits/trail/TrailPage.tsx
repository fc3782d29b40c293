import { makeStyles, MessageBar, MessageBarBody, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { TrailState, Verification } from '@contract/audits/trail';
import { LOCALES } from '@contract/text/language';
import { CommandButton } from '@kit/commands/CommandControls';
import { CommandScope } from '@kit/commands/CommandScope';
import { Card } from '@kit/ui/Card';
import { PageFrame, usePageTitle } from '@kit/ui/PageFrame';
import { LoadFailure, Loading } from '@kit/ui/Placeholder';
import { useTools } from '@kit/ui/useTools';
import { CodeValue, DateValue, Status } from '@kit/values/basicFormatters';
import { FactRows } from '@kit/values/FactRows';
import { useOperation } from '@store/hooks';
import { useIntervalWhileShown } from '@store/pagePresence';
import { useTrailCommands } from './useTrailCommands';

const REFRESH = { verifying: 1000, idle: 30_000 };

const EXAMPLE = 'gatehouse verify --data DIR --checkpoint FILE';

const useStyles = makeStyles({
  root: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 900px)',
    gridAutoRows: 'max-content',
    alignContent: 'start',
    gap: '16px',
    paddingBottom: '24px',
    overflowY: 'auto',
  },
  note: { margin: 0, color: tokens.colorNeutralForeground3 },
  faults: { display: 'grid', gap: '4px', margin: 0, paddingLeft: '20px', overflowWrap: 'anywhere' },
});

function Overview({ state }: { state: TrailState }): ReactNode {
  const { t, language } = useTools();
  const { last } = state;
  const status = (): ReactNode => {
    if (state.is_verifying) return <Status tone="unknown">{t('audits:trail.verifying')}</Status>;
    if (!last) return <Status tone="warning">{t('audits:trail.never')}</Status>;
    return (
      <Status tone={last.is_intact ? 'good' : 'bad'}>
        {t(last.is_intact ? 'audits:trail.intact' : 'audits:trail.altered')}
      </Status>
    );
  };
  const values = {
    state: <span role="status">{status()}</span>,
    last: last && <DateValue value={last.date} />,
    rows: last?.rows?.toLocaleString(LOCALES[language]),
    recordings: last?.recordings?.toLocaleString(LOCALES[language]),
    upgraded: state.date_upgraded && <DateValue value={state.date_upgraded} />,
    key: <CodeValue value={state.fingerprint} />,
  };
  const fields = (Object.keys(values) as (keyof typeof values)[]).filter((field) => values[field]);
  return (
    <FactRows rows={fields.map((field) => ({ field, label: t(`audits:trail.${field}`), value: values[field] }))} />
  );
}

function Faults({ last: { faults, fault_count: count = 0 } }: { last: Verification }): ReactNode {
  const styles = useStyles();
  const { t } = useTools();
  return (
    <>
      <MessageBar intent="error" layout="multiline">
        <MessageBarBody>{t(faults ? 'audits:trail.warning' : 'audits:trail.warningWithoutFaults')}</MessageBarBody>
      </MessageBar>
      {faults && (
        <Card title={t('audits:trail.faults')}>
          <ul className={styles.faults}>
            {faults.map((fault, index) => (
              <li key={index}>{fault}</li>
            ))}
          </ul>
          {count > faults.length && (
            <p className={styles.note}>{t('audits:trail.more', { total: count - faults.length })}</p>
          )}
        </Card>
      )}
    </>
  );
}

export default function TrailPage(): ReactNode {
  const styles = useStyles();
  const { t } = useTools();
  const title = usePageTitle();
  const { data: state, error, refetch } = useOperation('trailState');
  useIntervalWhileShown(refetch, state?.is_verifying ? REFRESH.verifying : REFRESH.idle);
  const commands = useTrailCommands(state?.is_verifying ?? false, refetch);
  const actions = commands.map((command, index) => (
    <CommandButton key={command.id} command={command} appearance={index === 0 ? 'primary' : undefined} />
  ));
  const content = (): ReactNode => {
    if (error) return <LoadFailure error={error} onRetry={refetch} />;
    if (!state) return <Loading />;
    return (
      <div className={styles.root}>
        {state.last?.is_intact === false && <Faults last={state.last} />}
        <Card title={t('audits:trail.verification')}>
          <Overview state={state} />
          <p className={styles.note}>{t('audits:trail.about')}</p>
        </Card>
        <Card title={t('audits:trail.checkpoints')}>
          <p className={styles.note}>{t('audits:trail.aboutCheckpoints')}</p>
          <CodeValue value={EXAMPLE} />
        </Card>
      </div>
    );
  };
  return (
    <PageFrame actions={actions}>
      <CommandScope title={title} rank="page" commands={commands} />
      {content()}
    </PageFrame>
  );
}
