import { makeStyles, tokens } from '@fluentui/react-components';
import { DateTime } from 'luxon';
import { type ReactNode, useState } from 'react';
import { LOCALES } from '@contract/text/language';
import type { Viewer } from '@store/viewer';
import { useLanguage, useText } from '../../text/useText';
import { describeCron, runsOnServer } from './dialect';

const PREVIEWED_RUNS = 5;

const useStyles = makeStyles({
  root: {
    padding: '8px 12px',
    borderRadius: tokens.borderRadiusMedium,
    backgroundColor: tokens.colorNeutralBackground3,
  },
  words: { fontWeight: tokens.fontWeightSemibold },
  quiet: { color: tokens.colorNeutralForeground2, fontSize: tokens.fontSizeBase200 },
  runs: { margin: 0, padding: 0, listStyleType: 'none', fontVariantNumeric: 'tabular-nums' },
});

/** What an expression means to the server at hand, and when it comes round by that server's clock and the viewer's. */
export function CronPreview({ crontab, viewer }: { crontab: string; viewer: Viewer }): ReactNode {
  const styles = useStyles();
  const t = useText();
  const language = useLanguage();
  const [now] = useState(Date.now);
  const runs = runsOnServer(crontab, now, PREVIEWED_RUNS, viewer);
  if (!runs) return null;
  const { zone } = viewer;
  const [first, second] = describeCron(crontab, language, viewer);
  const wordsFor = (run: number): string => {
    const own = DateTime.fromMillis(run, { locale: LOCALES[language] });
    const there = own.setZone(zone?.name);
    const time = there.toLocaleString({ dateStyle: 'full', timeStyle: 'short', hourCycle: 'h23' });
    if (there.offset === own.offset) return time;
    return t('schedule:run', { time, own: own.toFormat('ccc HH:mm') });
  };
  return (
    <div className={styles.root}>
      <div role="status" className={styles.words}>
        {second ? t('schedule:either', { first, second }) : first}
      </div>
      {zone ? (
        <div className={styles.quiet}>
          {t('schedule:nextRuns', { zone: zone.label })}
          <ol className={styles.runs}>
            {runs.map((run) => (
              <li key={run}>{wordsFor(run)}</li>
            ))}
          </ol>
        </div>
      ) : (
        <div className={styles.quiet}>{t('schedule:zoneUnknown')}</div>
      )}
    </div>
  );
}
