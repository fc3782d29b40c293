import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { isBlank, isObject, textOf, valueAt } from '@contract/api/json';
import { useText } from '@kit/text/useText';
import { Empty, Status } from '@kit/values/basicFormatters';
import type { Formatter, FormatterProps, ShownField } from '@kit/values/formatter';

const useStyles = makeStyles({
  figures: { fontVariantNumeric: 'tabular-nums' },
  good: { color: tokens.colorStatusSuccessForeground1 },
  bad: { color: tokens.colorStatusDangerForeground1, fontWeight: tokens.fontWeightSemibold },
});

export function Seconds({ value }: FormatterProps): ReactNode {
  const styles = useStyles();
  return isBlank(value) ? <Empty /> : <span className={styles.figures}>{Number(value).toFixed(2)} s</span>;
}

/** Succeeded, failed and total. `successKey` is what the API calls the first of them. */
export function counts(successKey: 'success' | 'succeed'): Formatter {
  return function Counts({ value }) {
    const styles = useStyles();
    const t = useText();
    if (!isObject(value)) return <Empty />;
    const [succeeded = 0, failed = 0, total = 0] = [successKey, 'failed', 'total'].map((key) =>
      Number(value[key] ?? 0),
    );
    return (
      <span className={styles.figures} title={t('jobs:counts', { succeeded, failed, total })}>
        <span className={succeeded ? styles.good : undefined}>{succeeded}</span>
        {' / '}
        <span className={failed ? styles.bad : undefined}>{failed}</span>
        {` / ${total}`}
      </span>
    );
  };
}

export function SuccessRate({ row }: FormatterProps): ReactNode {
  const styles = useStyles();
  const [success = 0, total = 0] = ['stat.success', 'stat.total'].map((path) => Number(valueAt(row, path) ?? 0));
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

function Problem({ value }: FormatterProps): ReactNode {
  const problem = textOf(value);
  return problem ? (
    <Status tone="bad" hint={problem}>
      {problem}
    </Status>
  ) : (
    <Empty />
  );
}

/** Why a schedule cannot start, or how its last run failed. */
export const problemField: ShownField = {
  field: 'problem',
  cell: Problem,
  access: { permission: 'admin', extension: 'scheduleProblems' },
};
