import { Link, makeStyles, tokens } from '@fluentui/react-components';
import { type ComponentType, type ReactNode, useState } from 'react';

import { isList, isObject, type Json, textOf, textsOf, valueAt } from '@contract/api/json';
import { useShownRecord } from '@kit/detail/record';
import { type MessageKey, useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { Empty, PlainText } from '@kit/values/basicFormatters';
import type { FormatterProps } from '@kit/values/formatter';

const HOSTS_PER_STEP = 20;

const useStyles = makeStyles({
  list: { display: 'grid', gap: '6px', margin: 0, padding: 0, listStyleType: 'none', overflowWrap: 'anywhere' },
  quiet: { color: tokens.colorNeutralForeground3 },
});

export function Steps({ value }: FormatterProps): ReactNode {
  if (!isList(value) || value.length === 0) return <Empty />;
  return value
    .filter(isObject)
    .map((step, index) => `${index}. ${textOf(step.name)} (${textOf(valueAt(step, 'action.module'))})`)
    .join('\n');
}

/** They come as the text of a Python dictionary. */
export function Options({ value }: FormatterProps): ReactNode {
  return <PlainText text={textOf(value).replace(/[{}']/g, '').replaceAll(': ', '=')} />;
}

export function RunAs({ row, value }: FormatterProps): ReactNode {
  const t = useText();
  return <PlainText text={row.run_as_admin ? t('jobs:adminUser') : textOf(value)} />;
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

const entriesOf = (value: Json | undefined): [string, Json | undefined][] =>
  isObject(value) ? Object.entries(value) : [];

/** The hosts on which a run failed and succeeded. `prefix` leads from the page's record to the run. */
export function hostCards(prefix: string): ComponentType[] {
  function Failed(): ReactNode {
    const t = useText();
    const failures = entriesOf(valueAt(useShownRecord().record, `${prefix}last_failure`));
    const notesOf = (steps: Json | undefined): string[] =>
      entriesOf(steps).map(([name, step]) => t('pair', { name, value: textOf(isObject(step) ? step.msg : step) }));
    return <HostCard title="jobs:failedHosts" hosts={failures.map(([host, steps]) => [host, notesOf(steps)])} />;
  }
  function Succeeded(): ReactNode {
    const hosts = textsOf(valueAt(useShownRecord().record, `${prefix}last_success`));
    return <HostCard title="jobs:succeededHosts" hosts={hosts.map((host) => [host, []])} />;
  }
  return [Failed, Succeeded];
}
