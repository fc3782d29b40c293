import { makeStyles, Radio, RadioGroup } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { usePageQuery } from '@kit/list/views/useViewQuery';
import { useText } from '@kit/text/useText';
import { Card } from '@kit/ui/Card';
import { PHONE } from '@kit/ui/layout';
import { LoadFailure } from '@kit/ui/Placeholder';
import { AreaChart } from './AreaChart';
import { COLOURS, dayLabelled, useFigures, useSessionsLink, useToday } from './figures';
import { Shares } from './Shares';

const useStyles = makeStyles({
  root: {
    position: 'relative',
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 3fr) minmax(260px, 1fr)',
    gap: '16px',
    [PHONE]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
  chart: { position: 'relative', display: 'grid' },
  period: { position: 'absolute', top: '8px', right: '8px' },
});

/** Sessions by day, and how many of the users and assets took part. */
export function Activity(): ReactNode {
  const styles = useStyles();
  const t = useText();
  const sessionsLink = useSessionsLink();
  const today = useToday();
  const [query, change] = usePageQuery();
  const isMonthly = query.get('period') === 'month';
  const daily = useFigures(['dates_metrics'], isMonthly);
  const days = (daily.data?.dates_metrics_date ?? []).map((label) => {
    const day = dayLabelled(label, today);
    return { label, to: day && sessionsLink(day, day) };
  });
  const series = (
    [
      ['login', COLOURS.main],
      ['active_users', COLOURS.second],
      ['active_assets', COLOURS.third],
    ] as const
  ).map(([name, colour]) => ({
    title: t(`dashboard:series.${name}`),
    colour,
    values: daily.data?.[`dates_metrics_total_count_${name}`] ?? [],
  }));
  return (
    <div className={styles.root} aria-busy={daily.isFetching}>
      <div className={styles.chart}>
        <Card title={t('dashboard:activity')}>
          <RadioGroup
            className={styles.period}
            layout="horizontal"
            aria-label={t('dashboard:period')}
            value={isMonthly ? 'month' : 'week'}
            onChange={(_, { value }) => change({ period: value === 'month' ? value : undefined })}
          >
            <Radio value="week" label={t('dashboard:week')} />
            <Radio value="month" label={t('dashboard:month')} />
          </RadioGroup>
          {daily.error ? (
            <LoadFailure error={daily.error} onRetry={daily.refetch} />
          ) : (
            <AreaChart days={days} series={series} />
          )}
        </Card>
      </div>
      <Shares period={isMonthly ? 'month' : 'week'} />
    </div>
  );
}
