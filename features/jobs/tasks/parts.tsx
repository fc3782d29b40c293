import { Link, makeStyles, tokens } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';

import { isObject, valueText } from '@contract/api/json';
import type { TaskExecutionRow, TaskStep, TaskVersionRow } from '@contract/endpoints/jobs';
import type { RecordPart, ShownRecord } from '@kit/detail/record';
import { type MessageKey, useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { Empty, PlainText } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';

const HOSTS_PER_STEP = 20;

const useStyles = makeStyles({
  list: { display: 'grid', gap: '6px', margin: 0, padding: 0, listStyleType: 'none', overflowWrap: 'anywhere' },
  quiet: { color: tokens.colorNeutralForeground3 },
});

export function Steps({ steps = [] }: { steps?: readonly TaskStep[] }): ReactNode {
  if (steps.length === 0) return <Empty />;
  return steps.map(({ name, action }, index) => `${index}. ${name} (${action.module})`).join('\n');
}

/** They come as the text of a Python dictionary. */
export function Options({ row }: FormatterProps<TaskVersionRow>): ReactNode {
  return <PlainText text={row.options.replace(/[{}']/g, '').replaceAll(': ', '=')} />;
}

export function RunAs({ row }: FormatterProps<TaskVersionRow>): ReactNode {
  const t = useText();
  return <PlainText text={row.run_as_admin ? t('jobs:adminUser') : (row.run_as ?? '')} />;
}

function HostCard({ title, hosts }: { title: MessageKey; hosts: [name: string, notes: string[]][] }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const [count, setCount] = useState(HOSTS_PER_STEP);
  return (
    <Card title={t(title)}>
      {hosts.length === 0 ? (
        <span className={styles.quiet}>{t('jobs:noHosts')}</span>
      ) : (
        <ul className={styles.list}>
          {hosts.slice(0, count).map(([name, notes]) => (
            <li key={name}>
              {name}
              {notes.map((note) => (
                <div key={note} className={styles.quiet}>
                  {note}
                </div>
              ))}
            </li>
          ))}
        </ul>
      )}
      {hosts.length > count && (
        <Link onClick={() => setCount(count + HOSTS_PER_STEP)}>{t('andMore', { count: hosts.length - count })}</Link>
      )}
    </Card>
  );
}

/** The hosts on which a run failed and succeeded. `runOf` leads from the page's record to the run. */
export function hostCards<Item>(
  runOf: (record: Item) => Partial<TaskExecutionRow> | null | undefined,
): RecordPart<Item>[] {
  function Failed({ record }: ShownRecord<Item>): ReactNode {
    const t = useText();
    const failures = Object.entries(runOf(record)?.last_failure ?? {});
    const notesOf = (steps: TaskExecutionRow['last_failure'][string]): string[] =>
      Object.entries(steps).map(([name, step]) =>
        t('pair', { name, value: valueText(isObject(step) ? step.msg : step) }),
      );
    return <HostCard title="jobs:failedHosts" hosts={failures.map(([host, steps]) => [host, notesOf(steps)])} />;
  }
  function Succeeded({ record }: ShownRecord<Item>): ReactNode {
    const hosts = runOf(record)?.last_success ?? [];
    return <HostCard title="jobs:succeededHosts" hosts={hosts.map((host) => [host, []])} />;
  }
  return [Failed, Succeeded];
}
