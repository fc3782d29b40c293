import { makeStyles, MessageBar, MessageBarBody } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { MappingForecast } from '@contract/endpoints/groupMappings';
import { useText } from '@kit/text/useText';
import { readableName } from '@kit/values/NameParts';

const useStyles = makeStyles({
  root: { display: 'flex', flexDirection: 'column', gap: '8px', overflowWrap: 'anywhere' },
  names: { margin: 0, paddingLeft: '20px' },
});

export function Forecast({ forecast: { changes, counts, warnings } }: { forecast: MappingForecast }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const kinds = (['leaves', 'joins', 'stays'] as const).filter((kind) => counts[kind] > 0);
  return (
    <div className={styles.root}>
      {warnings.map((warning) => (
        <MessageBar key={warning} intent="warning" layout="multiline">
          <MessageBarBody>{warning}</MessageBarBody>
        </MessageBar>
      ))}
      {counts.leaves + counts.joins === 0 && <span>{t('settings:mapping.noChange')}</span>}
      {kinds.map((kind) => {
        const listed = changes.filter(({ change }) => change === kind);
        const title = t(`settings:mapping.${kind}`, { total: counts[kind] });
        return (
          <section key={kind} aria-label={title}>
            <strong>{title}</strong>
            <ul className={styles.names}>
              {listed.map(({ user, group, organisation }, index) => (
                <li key={index}>{t('settings:mapping.change', { user: readableName(user), group, organisation })}</li>
              ))}
              {listed.length < counts[kind] && (
                <li>{t('settings:mapping.more', { total: counts[kind] - listed.length })}</li>
              )}
            </ul>
          </section>
        );
      })}
    </div>
  );
}
