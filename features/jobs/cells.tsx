import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { isBlank, valueAt } from '@contract/api/json';
import type { Scheduled } from '@contract/endpoints/common';
import type { RunCounts, TaskExecutionRow } from '@contract/endpoints/jobs';
import { useText } from '@kit/text/useText';
import { Empty, Status } from '@kit/values/basicFormatters';
import type { FormatterProps, ShownField } from '@kit/values/formatter';

const useStyles = makeStyles({
  figures: { fontVariantNumeric: 'tabular-nums' },
  good: { color: tokens.colorStatusSuccessForeground1 },
  bad: { color: tokens.colorStatusDangerForeground1, fontWeight: tokens.fontWeightSemibold },
});

export function Seconds({ value }: FormatterProps): ReactNode {
  const styles = useStyles();
  return typeof value === 'number' ? <span className={styles.figures}>{value.toFixed(2)} s</span> : <Empty />;
}

export function Counts({ success, failed, total }: RunCounts): ReactNode {
  const styles = useStyles();
  const t = useText();
  return (
    <span className={styles.figures} title={t('jobs:counts', { succeeded: success, failed, total })}>
      <span className={success ? styles.good : undefined}>{success}</span>
      {' / '}
      <span className={failed ? styles.bad : undefined}>{failed}</span>
      {` / ${total}`}
    </span>
  );
}

export function SuccessRate({ row }: FormatterProps<TaskExecutionRow>): ReactNode {
  const styles = useStyles();
  const { success, total } = row.stat;
  if (total === 0) return <Empty />;
  return <span className={success < total ? styles.bad : undefined}>{Math.floor((100 * success) / total)}%</span>;
}

/** A flag of success. A run that is still going has not failed. */
export function Outcome({ row, field, value }: FormatterProps): ReactNode {
  const t = useText();
  const beside = (name: string): unknown => valueAt(row, field.replace(/\w+$/, name));
  if (isBlank(value)) return <Status tone="off">{t('jobs:neverRun')}</Status>;
  if (!value && (beside('is_finished') ?? beside('date_finished') !== null) === false)
    return <Status tone="unknown">{t('jobs:state.running')}</Status>;
  return <Status tone={value ? 'good' : 'bad'}>{t(value ? 'jobs:state.succeeded' : 'jobs:state.failed')}</Status>;
}

function Problem({ row: { problem } }: FormatterProps<Scheduled>): ReactNode {
  return problem ? (
    <Status tone="bad" hint={problem}>
      {problem}
    </Status>
  ) : (
    <Empty />
  );
}

/** Why a schedule cannot start, or how its last run failed. */
export const problemField: ShownField<Scheduled> = {
  field: 'problem',
  cell: Problem,
  access: { permission: 'admin', extension: 'scheduleProblems' },
};
