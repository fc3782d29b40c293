import { makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { type Loss, PERIODS, SHORTENING_DAYS } from '@contract/settings/cleaning';
import type { Row } from '@contract/api/json';
import { LOCALES } from '@contract/text/language';
import { hasExtension } from '@contract/settings/publicSettings';
import type { FormValues } from '@kit/form/definition';
import { sizeText } from '@kit/text/sizes';
import { type Tools, useTools } from '@kit/ui/useTools';
import { lossesOf, type Periods } from './losses';

const useStyles = makeStyles({ period: { marginTop: '12px' }, losses: { margin: '4px 0 0', paddingLeft: '20px' } });

function Losses({ periods, losses }: { periods: Periods; losses: readonly Loss[] }): ReactNode {
  const styles = useStyles();
  const { t, language } = useTools();
  const describe = ({ kind, count, bytes }: Loss): string => {
    const total = count.toLocaleString(LOCALES[language]);
    const value = bytes ? t('settings:cleaning.files', { total, size: sizeText(bytes, language) }) : total;
    return t('pair', { name: t(`settings:cleaning.kind.${kind}`), value });
  };
  return periods.map(([period, days]) => {
    const own = losses.filter((loss) => loss.period === period);
    return (
      <div key={period} className={styles.period}>
        <strong>{t('settings:cleaning.older', { name: t(`settings:cleaning.period.${period}`), count: days })}</strong>
        <ul className={styles.losses}>
          {own.map((loss) => (
            <li key={loss.kind}>{describe(loss)}</li>
          ))}
          {own.length === 0 && <li>{t('settings:cleaning.uncounted')}</li>}
        </ul>
      </div>
    );
  });
}

/** Says how much a new or shorter period deletes, and asks. A longer one deletes nothing that was not going anyway. */
export async function confirmPeriods(changes: FormValues, current: Row, tools: Tools): Promise<boolean> {
  const { dialogs, viewer, t } = tools;
  const periods: Periods = PERIODS.map((period) => [period, Number(changes[period])] as const).filter(
    ([period, days]) => days < Number(current[period]),
  );
  if (periods.length === 0) return true;
  const isWhole = hasExtension(viewer.settings, 'cleaningPreview');
  return dialogs.confirm({
    title: t('settings:cleaning.question'),
    body: t(isWhole ? 'settings:cleaning.warning' : 'settings:cleaning.coreWarning', { days: SHORTENING_DAYS }),
    preview: <Losses periods={periods} losses={await lossesOf(periods, tools)} />,
    confirm: t('settings:cleaning.confirm'),
    isDangerous: true,
  });
}
