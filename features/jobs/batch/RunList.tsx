import { Button, makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { Link, useNavigate, useSearchParams } from 'react-router-dom';
import type { BatchCommandRow } from '@contract/endpoints/jobs';
import type { Command } from '@kit/commands/commandRegistry';
import { CommandScope } from '@kit/commands/CommandScope';
import { useText } from '@kit/text/useText';
import { PHONE, TRUNCATE } from '@kit/ui/layout';
import { Status } from '@kit/values/basicFormatters';
import { RelativeTime } from '@kit/values/RelativeTime';
import { isUnderWay, type MyRuns } from './useMyRuns';

/** Names the run whose output is shown, so that a reload or Back brings it back. */
export const RUN_PARAMETER = 'run';

const useStyles = makeStyles({
  root: {
    flexShrink: 0,
    maxHeight: '112px',
    overflowY: 'auto',
    border: `1px solid ${tokens.colorNeutralStroke2}`,
    borderRadius: tokens.borderRadiusLarge,
  },
  run: {
    display: 'grid',
    gridTemplateColumns: '100px minmax(0, 1fr) auto 130px',
    alignItems: 'center',
    gap: '12px',
    height: '32px',
    padding: '0 12px',
    color: 'inherit',
    textDecorationLine: 'none',
    outlineOffset: '-2px',
    ':hover': { backgroundColor: tokens.colorSubtleBackgroundHover },
    '&[aria-current="true"]': { backgroundColor: tokens.colorBrandBackground2 },
    [PHONE]: { gridTemplateColumns: '100px minmax(0, 1fr)' },
  },
  command: { ...TRUNCATE, fontFamily: tokens.fontFamilyMonospace, fontSize: '13px' },
  quiet: { ...TRUNCATE, color: tokens.colorNeutralForeground2, textAlign: 'right', [PHONE]: { display: 'none' } },
});

export function RunList({ runs = [], showOlder }: Pick<MyRuns, 'runs' | 'showOlder'>): ReactNode {
  const styles = useStyles();
  const t = useText();
  const navigate = useNavigate();
  const [query] = useSearchParams();
  if (runs.length === 0) return null;
  const addressOf = ({ id }: BatchCommandRow): string =>
    `?${new URLSearchParams({ ...Object.fromEntries(query), [RUN_PARAMETER]: id }).toString()}`;
  const stateOf = (run: BatchCommandRow): string => t(isUnderWay(run) ? 'jobs:state.running' : 'jobs:batch.ended');
  const commands = runs.map((run): Command => ({
    id: `run ${run.id}`,
    title: t('pair', { name: t('jobs:batch.output'), value: run.command.slice(0, 80) }),
    hint: stateOf(run),
    run: () => void navigate(addressOf(run), { replace: true }),
  }));
  return (
    <nav className={styles.root} aria-label={t('jobs:batch.myRuns')}>
      <CommandScope title={t('jobs:batch.myRuns')} rank="page" commands={commands} />
      {runs.map((run) => (
        <Link
          key={run.id}
          className={styles.run}
          to={addressOf(run)}
          replace
          aria-current={run.id === query.get(RUN_PARAMETER)}
        >
          {/* The list does not say how a run ended, and any icon would. */}
          {isUnderWay(run) ? <Status tone="unknown">{stateOf(run)}</Status> : <span>{stateOf(run)}</span>}
          <span className={styles.command} title={run.command}>
            {run.command}
          </span>
          <span className={styles.quiet}>{t('jobs:batch.hostCount', { count: run.hosts.length })}</span>
          <span className={styles.quiet}>
            <RelativeTime time={run.date_created} />
          </span>
        </Link>
      ))}
      {showOlder && (
        <Button appearance="transparent" onClick={showOlder}>
          {t('jobs:batch.older')}
        </Button>
      )}
    </nav>
  );
}
